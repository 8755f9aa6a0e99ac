"""English sentences that hold names in Hebrew, Arabic or another script written from right to left.

Qt takes a paragraph's direction from its first letter, so "A misses B." would be drawn ".B misses A". The marks
that prevent it are added only where text is drawn, and never to what is stored or printed by a command.
"""

import re

LEFT_TO_RIGHT_MARK = "\u200e"
_ISOLATE = "\u2068"
_END_OF_ISOLATE = "\u2069"
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
# Words of such a script, and the number of a foe's copy.
_NAME = re.compile(f"[{_LETTERS}]+(?:[ '\"’-]+[{_LETTERS}]+)*(?: [0-9]+(?![0-9d/]))?")
_ENGLISH = re.compile("[a-z]{2}")


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _NAME.search(text) is not None


def isolated(name: str) -> str:
    """A name or a note that keeps its own direction, and leaves the order of the words around it alone."""
    return f"{_ISOLATE}{name}{_END_OF_ISOLATE}" if has_right_to_left(name) else name


def left_to_right(text: str) -> str:
    """The text with each of its lines running from left to right."""
    if not has_right_to_left(text):
        return text
    return "\n".join(LEFT_TO_RIGHT_MARK + line for line in text.split("\n"))


def in_reading_order(text: str) -> str:
    """Plain text as it is to be drawn. A text with no English word in it is the user's own, and is left alone."""
    if not has_right_to_left(text) or not _ENGLISH.search(text):
        return text
    return left_to_right(_NAME.sub(lambda name: isolated(name[0]), text))
