"""The CRAN character sheet."""
