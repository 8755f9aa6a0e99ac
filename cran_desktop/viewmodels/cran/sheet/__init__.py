"""The view-models of the CRAN sheet, one for each card, page and dialog."""
