"""What `make deb` and `make image` run. They need no library from PyPI."""
