"""The panels of CRAN's tools on the Session screen."""
