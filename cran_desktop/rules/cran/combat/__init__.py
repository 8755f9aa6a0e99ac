"""A CRAN fight: turns, attacks and wounds."""
