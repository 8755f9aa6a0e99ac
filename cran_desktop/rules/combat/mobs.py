"""Folding a turn order for reading: like foes who act one after another, and those who are out of the fight."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from cran_desktop.rules.combat.fight import Combatant, Scene

SMALLEST_MOB = 4
LARGEST_SMALL_FIGHT = 10  # In a larger one, any two who are alike are a mob.
LARGEST_MOB = 24  # More go on in another, so that no card outgrows the list.
_NUMBERED = re.compile(r"(.+?)(?: ([0-9]{1,9}))?", re.DOTALL)


def name_and_number(name: str) -> tuple[str, str]:
    """The parts of a name such as "Goblin 12". The number is empty if it has none."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], found[2] or "") if found else (name, "")


@dataclass(frozen=True)
class FoldedOrder:
    """The ids of a turn order. Each of its `places` has one combatant or a mob, and the `gone` come after all."""

    places: tuple[tuple[str, ...], ...]
    gone: tuple[str, ...]


def folded_order(scene: Scene, other_names: Mapping[str, str] | None = None) -> FoldedOrder:
    """A fight's turn order, folded. Likeness goes by name, and `other_names` are those that the reader knows.

    A mob stays one as its members fall. Nobody of the party is folded away but the benched.
    """
    combatants = scene.fight.combatants
    names = {who: sheet.name for who, sheet in scene.sheets.items()} | dict(other_names or {})

    def likeness(one: Combatant) -> object:
        if scene.sheets[one.id].is_players:
            return one.id
        return name_and_number(names[one.id])[0], one.side, one.out == "awaited" and one.arrives

    smallest = SMALLEST_MOB if len(combatants) <= LARGEST_SMALL_FIGHT else 2
    places: list[list[str]] = []
    for _, alike in groupby(combatants, likeness):
        ids = [one.id for one in alike]
        size = LARGEST_MOB if len(ids) >= smallest else 1
        places += [ids[first : first + size] for first in range(0, len(ids), size)]

    gone = dict.fromkeys(one.id for one in combatants if _is_gone(scene, one.id))
    if len(gone) == 1 and len(places) == len(combatants):
        gone = {}  # Folding one away would save no room.
    left = (tuple(who for who in place if who not in gone) for place in places)
    return FoldedOrder(tuple(filter(None, left)), tuple(gone))


def _is_gone(scene: Scene, who: str) -> bool:
    if scene.sheets[who].is_players:
        return scene.absence(who) == "benched"
    return who not in scene.standing and scene.absence(who) != "awaited"


def counted_words(words: list[str]) -> str:
    """How many each word is true of, the commonest first: "5 hurt, 2 dead"."""
    return ", ".join(f"{count} {word}" for word, count in Counter(words).most_common())
