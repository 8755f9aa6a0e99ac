"""What the Playtest screen needs to know about CRAN."""
