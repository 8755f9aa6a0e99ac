"""Finding and ordering names as people type them: whatever their case and accents."""

import re
import unicodedata
from functools import lru_cache

# Letters whose stroke or ligature Unicode does not take apart.
_BARE = str.maketrans("łøđðħı’−", "loddhi'-") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """Lower case, without accents."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_BARE)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def matches(query: str, *texts: str) -> bool:
    """Whether every word of the query is somewhere in the texts."""
    searched = " ".join(map(folded, texts))
    return all(word in searched for word in folded(query).split())


def sort_key(text: str) -> tuple[str | float, ...]:
    """Orders numbers by their value, so "Goblin 2" is before "Goblin 10" and "−3" before "1"."""
    pieces = re.split(r"((?:^[-+])?[0-9]+(?:\.[0-9]+)?)", folded(text).lstrip("<>"))
    return tuple(float(piece) if index % 2 else piece for index, piece in enumerate(pieces))
