"""CRAN's own tools on the Session screen."""
