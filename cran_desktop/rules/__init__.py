"""The games' rules: plain Python, with no Qt, SQL, files, clock or global randomness."""
