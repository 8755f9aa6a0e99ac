"""The Characters screen, and the parts that the sheets of every system share."""
