"""The games that the box can play."""
