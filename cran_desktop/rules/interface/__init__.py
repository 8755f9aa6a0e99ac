"""What a rule system provides, and what shared code hands to it."""
