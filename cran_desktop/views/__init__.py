"""Widgets: a folder for each screen."""

APP_NAME = "CRAN Desktop"
