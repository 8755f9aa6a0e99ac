"""Widgets: a folder for each screen."""
