"""What the players may know of a fight and its log: all as if the hidden were not there."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from cran_desktop.rules.combat import sides
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.model.log import LogLine, StoredLogLine

_NUMBERED = re.compile(r"(.+?)(?: ([0-9]{1,9}))?", re.DOTALL)
# While a sentence is searched for numbers, each name in it is one character of a private-use plane.
_FIRST_STAND_IN = 0xF0000
_AMOUNTS = (
    (re.compile(r" for \d+(?=\.)| by \d+(?=\.)| up to \d+ m|: [^.:]*\d[^.:]*(?=\.)| \([^()]*\d[^()]*\)"), ""),
    (re.compile(r"\b(takes|does) 0\b"), r"\1 no"),
    (re.compile(r"\b(takes|does) \d+"), r"\1"),
    (re.compile(r"\bheals \d+"), "heals"),
)


def without_the_hidden(scene: Scene) -> Scene:
    """If one of them is acting, the turn goes on to whoever would have it, and the scene's log says what it would."""
    hidden = {one.id for one in scene.fight.combatants if one.hidden}
    if not hidden:
        return scene
    seen = {key: sheet for key, sheet in scene.sheets.items() if key not in hidden}
    return sides.present_only(replace(scene, sheets=seen))


@dataclass(frozen=True)
class Disguise:
    """The ids of a fight's `hidden`, and other `names` for those whose own numbers would betray them."""

    hidden: frozenset[str] = frozenset()
    names: Mapping[str, str] = field(default_factory=dict)


def disguise(scene: Scene | None, log: Iterable[StoredLogLine], party: Collection[str]) -> Disguise:
    """`log` is the fight's whole log, which alone remembers who has left, and whether they left unseen."""
    names: dict[str, str] = {}
    unseen: dict[str, bool] = {}
    for written in log:
        for who, name in written.line.about:
            names[who] = name
            # A line about two is secret if either is hidden, so it proves nothing against one already seen.
            if not written.secret or len(written.line.about) == 1 or who not in unseen:
                unseen[who] = written.secret
    if scene:
        names |= {key: sheet.name for key, sheet in scene.sheets.items()}
        unseen |= {one.id: one.hidden for one in scene.fight.combatants}
    hidden = frozenset(who for who in unseen if unseen[who])
    return Disguise(
        hidden, _renumbered({who: name for who, name in names.items() if who not in party}, hidden)
    )


def _renumbered(names: Mapping[str, str], hidden: Collection[str]) -> dict[str, str]:
    """Closes the gaps that the hidden leave among their like. One who seems alone has no number."""
    alike: dict[str, dict[str, int]] = defaultdict(dict)
    for who, name in names.items():
        if found := _NUMBERED.fullmatch(name):
            alike[found[1]][who] = int(found[2] or 1)
    renamed = {}
    for stem, numbers in alike.items():
        gaps = [number for who, number in numbers.items() if who in hidden]
        if not gaps:
            continue
        seen = {who: number for who, number in numbers.items() if who not in hidden}
        for who, number in seen.items():
            closed = number - sum(gap < number for gap in gaps)
            renamed[who] = stem if len(seen) == 1 or names[who] == stem else f"{stem} {closed}"
    return renamed


def public_line(
    line: LogLine, mask: Disguise, party: Collection[str], terms: Iterable[str] = ()
) -> LogLine | None:
    """The line without its arithmetic, or None. `terms` are names, such as of weapons, whose digits tell nothing.

    The last whom a line is about is the one it befell. If that is a foe, its amounts are left out, and so is any
    sentence that still has a number in it.
    """
    if any(who in mask.hidden for who, _ in line.about):
        return None
    about = tuple((who, mask.names.get(who, name)) for who, name in line.about)
    if not about:
        return LogLine(line.text, tone=line.tone)
    shown = {term: term for name in terms for term in (name, name.lower())}
    shown |= {old: new for (_, old), (_, new) in zip(line.about, about, strict=True)}
    stand_ins = {name: chr(_FIRST_STAND_IN + at) for at, name in enumerate(shown) if name in line.text}
    pattern = "|".join(map(re.escape, sorted(stand_ins, key=len, reverse=True))) or "(?!)"
    text = re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda name: stand_ins[name[0]], line.text)
    if about[-1][0] not in party and line.tone != "note":
        text = _without_numbers(text)
    text = text.translate({ord(mark): shown[name] for name, mark in stand_ins.items()})
    return LogLine(text, about=about, tone=line.tone) if text else None


def _without_numbers(text: str) -> str:
    for amount, rest in _AMOUNTS:
        text = amount.sub(rest, text)
    return " ".join(one for one in re.split(r"(?<=\.) ", text) if not re.search(r"\d", one))
