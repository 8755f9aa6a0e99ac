"""The letters on tokens."""

import re
from collections import defaultdict
from functools import lru_cache

_NUMBERED = re.compile(r"(.*?)(?: ([0-9]{1,3}))?", re.DOTALL)


@lru_cache(maxsize=8)
def initials_of(names: tuple[str, ...]) -> dict[str, str]:
    """The initials of each name, such as "MH" and "G2". Names that would share them get other letters."""
    sharing = defaultdict(set)
    for name in names:
        sharing[_choices(name)[0]].add(name)
    found: dict[str, str] = {}
    for alike in sharing.values():
        ways = list(zip(*map(_choices, alike), strict=True))
        best = max(ways, key=lambda way: len(set(way)))
        found |= dict(zip(alike, best, strict=True))
    return found


def _choices(name: str) -> tuple[str, str, str]:
    """Three ways to shorten a name, the best first."""
    parts = _NUMBERED.fullmatch(name)
    assert parts
    number = parts[2] or ""
    words = [word for word in parts[1].split() if word[0].isalnum()] or [name.strip() or "?"]
    start = words[0][:2].capitalize()
    both = (words[0][0] + words[-1][0]).upper() if len(words) > 1 else start
    if number:
        return start[0] + number, both + number, start + number
    return both, start, start[0] + words[-1][:2].capitalize()
