"""CRAN Fantasy, by Chris Harwood-Jones."""
