"""One module a format. Each writer takes plain data, and yields bytes as it goes."""
