"""Making a d100 character from a template or at random, and planning what they will learn."""
