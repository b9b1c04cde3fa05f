"""Drivers, screens, storage, the web page and the command line."""
