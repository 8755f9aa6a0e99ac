"""The three-way merge of a sheet from a file with the one in the library."""
