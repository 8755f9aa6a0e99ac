"""The guided steps that make a d100 character."""
