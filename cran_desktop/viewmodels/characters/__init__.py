"""The roster, and what the sheets of every system share."""
