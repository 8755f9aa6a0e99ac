"""The one kind of error that users are meant to read."""


class Refusal(ValueError):
    """Something asked for cannot be done. The message names the cause in plain words, and nothing changed."""
