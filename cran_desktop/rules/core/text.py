"""Names and texts as people type them: finding, ordering, numbering and shortening them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Container
from functools import lru_cache
from itertools import count

MAX_NAME = 200
_KEY_SEPARATOR = "\x1f"  # No name holds it.

# Letters whose stroke or ligature Unicode does not take apart.
_BARE = str.maketrans("łøđðħı", "loddhi") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})
# Each typeset dash and quote, as the one on the keyboard.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’‚‛‹›ʼ′´", "'") | dict.fromkeys("“”„‟«»″", '"')
)
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
# Windows takes these for devices, in any letter case and before any extension.
_DEVICE_NAME = re.compile(
    r"^(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(?:COM|LPT)[0-9¹²³])(?= *(?:\.|$))", re.IGNORECASE
)


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """A text as it is searched and compared: in lower case, without accents, and with plain dashes and quotes."""
    return folded_once(text)


def folded_once(text: str) -> str:
    """`folded` without its cache, for a long text."""
    return (
        text.lower() if text.isascii() else _BEYOND_ASCII.sub(lambda run: _folded_run(run[0]), text).lower()
    )


@lru_cache(maxsize=8192)
def _folded_run(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN_MARKS)).casefold().translate(_BARE)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def matches(query: str, *texts: str) -> bool:
    """Whether every word of the query is somewhere in the texts."""
    searched = " ".join(map(folded, texts))
    return all(word in searched for word in folded(query).split())


def first_match(query: str, text: str) -> tuple[int, int]:
    """Where in a text the query begins and ends, or else its first word that is there. (0, 0) if none is."""
    searched = folded_once(text)
    words = folded(query).split()
    wanted = next((one for one in (" ".join(words), *words) if one in searched), "")
    start = searched.index(wanted)

    # Folding changes lengths, as when ß becomes ss.
    def folded_length(end: int) -> int:
        return len(folded_once(text[:end]))

    places = range(len(text) + 1)
    first, last = (bisect_right(places, at, key=folded_length) - 1 for at in (start, start + len(wanted)))
    return first, last


def sort_key(text: str) -> tuple[str | float, ...]:
    """A key that orders numbers by their value, so "Goblin 2" is before "Goblin 10" and "−3" before "1"."""
    pieces = re.split(r"((?:^[-+])?[0-9]+(?:\.[0-9]+)?)", folded(text).lstrip("<>"))
    # Text and numbers alternate, with text first.
    return tuple(float(piece) if index % 2 else piece for index, piece in enumerate(pieces))


def free_name(name: str, taken: Container[str]) -> str:
    """The name itself, or with the first number that makes it new."""
    if name not in taken:
        return name
    numbered = (f"{name[: MAX_NAME - 8]} {number}" for number in count(2))
    return next(one for one in numbered if one not in taken)


def shortened(text: str, longest: int) -> str:
    """The text cut to `longest` letters, with "…" added if it had more."""
    return text if len(text) <= longest else f"{text[:longest]}…"


def file_stem(name: str) -> str:
    """Any text, such as a character's name, as a file's name that every system allows."""
    stem = re.sub(r'[\\/:*?"<>|\x00-\x20]+', " ", name)[:60].strip(" .")
    return _DEVICE_NAME.sub(r"\1_", stem) or "Untitled"


def joined_key(parts: tuple[str, str]) -> str:
    """A skill's id and its speciality as one text, for a key."""
    return _KEY_SEPARATOR.join(parts)


def split_key(key: str) -> tuple[str, str]:
    """The two parts of a `joined_key`."""
    first, _, second = key.partition(_KEY_SEPARATOR)
    return first, second
