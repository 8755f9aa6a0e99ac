"""What the d100 system's own screens show and do."""
