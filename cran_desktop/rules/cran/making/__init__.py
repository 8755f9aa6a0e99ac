"""Making a CRAN character from a template or at random, and planning what they will learn."""
