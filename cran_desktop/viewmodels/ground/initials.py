"""The letters on tokens."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

_NUMBERED = re.compile(r"(.*?)(?: ([0-9]{1,3}))?", re.DOTALL)


class _Kind(NamedTuple):
    """A name without its number."""

    name: str
    is_numbered: bool


@lru_cache(maxsize=8)
def initials_of(names: tuple[str, ...]) -> dict[str, str]:
    """The initials of each name, such as "MH" and "G2". Names that would share them get other letters.

    All of a kind have the same letters before their numbers.
    """
    parts = {name: _kind_of(name) for name in names}
    sharing = defaultdict(set)
    for kind, _ in parts.values():
        sharing[_choices(kind)[0], kind.is_numbered].add(kind)
    letters: dict[_Kind, str] = {}
    for alike in sharing.values():
        ways = list(zip(*map(_choices, alike), strict=True))
        best = max(ways, key=lambda way: len({one.casefold() for one in way}))
        letters |= dict(zip(alike, best, strict=True))
    return {name: letters[kind] + number for name, (kind, number) in parts.items()}


def _kind_of(name: str) -> tuple[_Kind, str]:
    """A name's kind, and its number if it has one."""
    parts = _NUMBERED.fullmatch(name)
    assert parts
    return _Kind(parts[1], bool(parts[2])), parts[2] or ""


def _choices(kind: _Kind) -> tuple[str, ...]:
    """Ways to shorten a name, the best first."""
    words = [word for word in kind.name.split() if word[0].isalnum()] or [kind.name.strip() or "?"]
    start = words[0][:2].capitalize()
    both = (words[0][0] + words[-1][0]).upper() if len(words) > 1 else ""
    if kind.is_numbered:
        return start[0], both or start[0], both or start, start
    return both or start, start, start[0] + words[-1][:2].capitalize()
