"""The d100 system's part of files, merges and printouts."""
