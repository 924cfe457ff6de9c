"""The REST API under /api/v1/. Each module brings its own `urlpatterns`."""
