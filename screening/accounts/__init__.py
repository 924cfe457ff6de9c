"""Where Winnow plugs into django-allauth and REST framework authentication."""
