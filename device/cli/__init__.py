"""The dicewise command, a module for each subcommand."""
