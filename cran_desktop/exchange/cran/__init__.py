"""The CRAN system's part of files, merges and printouts."""
