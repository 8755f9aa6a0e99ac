"""Screens and widgets that only CRAN Fantasy has."""
