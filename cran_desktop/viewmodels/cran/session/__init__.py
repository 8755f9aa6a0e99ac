"""The view-models of CRAN's tools on the Session screen."""
