"""Pages. Each module brings its own `urlpatterns`."""
