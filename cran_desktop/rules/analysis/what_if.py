"""Experiments: the same fight with one thing changed at a time."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, TypeVar

from cran_desktop.rules.combat import sides
from cran_desktop.rules.combat.fight import FOES, Fight, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.interface.simulation_hooks import Matchup, Variable, near
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.settings import Setting, Value
from cran_desktop.rules.model.sheet import Sheet

T = TypeVar("T")
MOST_FOES = 64
_EVEN_WITHIN = 0.1
CHALLENGERS = "Challengers"


@dataclass(frozen=True)
class Variant:
    """One version of the fight in an experiment, under the label of what was changed.

    `position` places it on an axis, where the values have an order. The `current` one changes nothing.
    """

    label: str
    scene: Scene
    position: float | None = None
    current: bool = False
    detail: str = ""


Measure = Callable[[Variant], float]  # Simulates a variant, and gives the chance of the side asked about.


@dataclass(frozen=True)
class Experiment:
    """A question that is answered by simulating several versions of a fight.

    `conduct` measures about `size` variants, and may return a finding in words.
    """

    title: str
    size: int
    conduct: Callable[[Measure], str]


@dataclass(frozen=True)
class Group:
    """One character, or all the copies of a foe on one side."""

    name: str
    side: str
    members: tuple[str, ...]


def groups(scene: Scene) -> list[Group]:
    """Those who can act, with the numbered copies of each foe together."""
    found: dict[tuple[str, str, str], list[str]] = {}
    for who, sheet in scene.sheets.items():
        if not scene.can_act(who):
            continue
        side = scene.combatant(who).side
        if sheet.role == "copy":
            unnumbered = re.sub(r" [0-9]+$", "", sheet.name)
            key = (unnumbered, side, "")
        else:
            key = (sheet.name, side, who)  # With the id, so that two characters of one name stay apart.
        found.setdefault(key, []).append(who)
    return [Group(name, side, tuple(members)) for (name, side, _), members in found.items()]


def _each_of(title: str, values: Collection[T], variant: Callable[[T], Variant]) -> Experiment:
    """An experiment that measures a variant for each value. There may be thousands, so none is made before its turn."""

    def conduct(measure: Measure) -> str:
        for value in values:
            measure(variant(value))
        return ""

    return Experiment(title, len(values), conduct)


def vary(scene: Scene, group: Group, variable: Variable[Any]) -> Experiment:
    """An experiment that gives a group each value of one variable."""

    def variant(value: int | str) -> Variant:
        varied = {who: variable.apply(scene.sheets[who], value) for who in group.members}
        changed = _reordered(replace(scene, sheets={**scene.sheets, **varied}), scene)
        position = value if isinstance(value, int) else None
        return Variant(variable.values[value], changed, position, current=value == variable.current)

    return _each_of(f"{group.name}: {variable.label}", variable.values, variant)


def _reordered(changed: Scene, original: Scene) -> Scene:
    """The changed scene, in the turn order that it should be fought in.

    A change of initiative counts, unless the fight has begun. Otherwise the GM's own order stays.
    """
    rank = partial(changed.system.turn_rank, changed.campaign)
    same = all(
        rank(sheet) == rank(original.sheets[who])
        for who, sheet in changed.sheets.items()
        if not sheet.is_object
    )
    if same or changed.fight.status != "prepared":
        return changed
    return _as_stored(sides.by_initiative(changed))


def _as_stored(scene: Scene) -> Scene:
    """The scene with its sheets in turn order, as a library gives them, since that decides who is the first enemy."""
    return replace(scene, sheets={one.id: scene.sheets[one.id] for one in scene.fight.combatants})


def house_rule(scene: Scene, key: str) -> Experiment:
    """An experiment that tries other values of one setting."""
    setting = scene.campaign.settings[key]
    now = scene.campaign.value(key)
    variants = []
    for value, label, position in _values_to_try(setting, now):
        with suppress(Refusal):  # Past the rule's limits.
            changed = replace(scene, campaign=scene.campaign.with_house_rule(key, value))
            variants.append(Variant(label, changed, position, current=value == now))
    return _each_of(setting.label, variants, lambda made: made)


def _values_to_try(setting: Setting, now: Value) -> Iterator[tuple[Value, str, int | None]]:
    """Nearby numbers, every choice of an option, or a formula with a little added: each with its label and position."""
    if isinstance(now, int):
        step = max(1, abs(now) // 5)
        for number in near(now, step):
            yield number, plain(number), number
    elif setting.form == "option":
        for choice, label in setting.choices.items():
            yield choice, label, None
    else:
        for more in near(0, 1):
            formula = f"max({setting.low}, ({now}) + {more})" if more else now
            yield formula, signed(more), more


def _with_copies(scene: Scene, foe: Sheet, number: int, side: str) -> Scene:
    ids = count()
    return _as_stored(sides.join_copies(scene, foe, number, side, lambda: f"what if {next(ids)}"))


def _without(scene: Scene, leaving: Iterable[str]) -> Scene:
    gone = set(leaving)
    return sides.without_absent(
        replace(scene, sheets={who: one for who, one in scene.sheets.items() if who not in gone})
    )


def how_many(scene: Scene, group: Group, friendly: bool = False) -> Experiment:
    """An experiment with more or fewer of a group, and everyone else as they are.

    More of the `friendly` raise the chance.
    """
    healthiest = min(group.members, key=lambda who: scene.vitals(who).damage)
    foe = replace(scene.sheets[healthiest], name=group.name)
    present = len(group.members)

    def variant(number: int) -> Variant:
        changed = _with_copies(_without(scene, group.members[number:]), foe, number - present, group.side)
        return Variant(str(number), changed, number, number == present)

    return _counting(f"{group.name}: how many", group.name, variant, present, friendly)


def only_against(scene: Scene, own_side: str, foe: Sheet, number: int) -> Scene:
    """One side of a fight against nothing but copies of a foe."""
    others = (one.id for one in scene.fight.combatants if one.side != own_side)
    foes_side = CHALLENGERS if own_side == FOES else FOES
    return _with_copies(_without(scene, others), foe, number, foes_side)


def how_many_instead(scene: Scene, own_side: str, foe: Sheet) -> Experiment:
    """An experiment on how many of one foe, with no others, make an even fight."""

    def variant(number: int) -> Variant:
        return Variant(str(number), only_against(scene, own_side, foe, number), number)

    return _counting(f"{foe.name}: how many, with no other foes", foe.name, variant, 1, friendly=False)


def _counting(
    title: str, name: str, variant: Callable[[int], Variant], first: int, friendly: bool
) -> Experiment:
    """An experiment that looks for the number that makes an even fight, and measures those around it."""

    def conduct(measure: Measure) -> str:
        chances: dict[int, float] = {}

        def chance(number: int) -> float:
            if number not in chances:
                chances[number] = measure(variant(number))
            return chances[number]

        chance(first)
        even = even_number(lambda number: 1 - chance(number) if friendly else chance(number))
        for number in range(max(1, even - 2), min(even + 2, MOST_FOES) + 1):
            chance(number)
        lead = 0.5 - chance(even) if friendly else chance(even) - 0.5
        if abs(lead) <= _EVEN_WITHIN:
            return f"{even} × {name} makes an even fight."
        if even == 1 and lead < 0:
            return f"Even 1 × {name} is too many for an even fight."
        if even == MOST_FOES and lead > 0:
            return f"Even {even} × {name} is too few for an even fight."
        return f"{even} × {name} comes nearest to an even fight."

    return Experiment(title, 8, conduct)


def even_number(chance_against: Callable[[int], float]) -> int:
    """The number of foes that brings a chance nearest to a half, found by doubling and then halving."""
    beaten = 0
    too_many = 1
    while chance_against(too_many) > 0.5:
        if too_many == MOST_FOES:
            return MOST_FOES
        beaten = too_many
        too_many *= 2
    while too_many - beaten > 1:
        middle = (beaten + too_many) // 2
        if chance_against(middle) > 0.5:
            beaten = middle
        else:
            too_many = middle
    nearest = [beaten, too_many] if beaten else [too_many]
    return min(nearest, key=lambda number: abs(chance_against(number) - 0.5))


def side_by_side(
    system: RuleSystem[Any], campaign: Campaign, matchup: Matchup[Any], against: str
) -> Experiment:
    """An experiment that measures the contender of each entry against that of the entry whose id is `against`.

    Two of each contender fight two of one, in the order A B B A so that acting first decides little.
    """
    rival = matchup.contender(next(entry for entry in matchup.entries if entry.id == against)).sheet

    def variant(entry: Entry) -> Variant:
        contender = matchup.contender(entry)
        scene = Scene(system, campaign, Fight(id="matchup", name=matchup.title))
        ours = (contender.sheet, CHALLENGERS)
        theirs = (rival, FOES)
        for number, (sheet, side) in enumerate((ours, theirs, theirs, ours)):
            scene = sides.join(scene, replace(sheet, id=str(number)), side)
        return Variant(entry.name, scene, None, entry.id == against, contender.detail)

    return _each_of(f"{matchup.title} against {rival.name}", matchup.entries, variant)
