"""What the CRAN parts of the screens show and do."""
