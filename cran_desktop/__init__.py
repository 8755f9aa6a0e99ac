"""CRAN Desktop. The commands and file formats are public; every module in this package is internal."""

__version__ = "0.2.0"
__all__ = ["__version__"]
