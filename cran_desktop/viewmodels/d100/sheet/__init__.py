"""The view-models of the d100 sheet, one for each card, page and dialog."""
