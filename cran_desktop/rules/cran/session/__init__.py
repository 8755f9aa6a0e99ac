"""What happens outside a CRAN fight: checks and experience."""
