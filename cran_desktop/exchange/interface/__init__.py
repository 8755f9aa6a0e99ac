"""What a rule system provides to files, merges and printouts, and the parts that it builds them from."""
