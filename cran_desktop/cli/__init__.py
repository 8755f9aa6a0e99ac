"""The `cran` command."""
