"""The settings' schema and file, and what the box remembers about itself."""
