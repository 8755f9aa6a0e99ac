"""Experiments: the same fight with one thing changed at a time."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, TypeVar

from cran_desktop.rules.analysis import recasting
from cran_desktop.rules.analysis.recasting import Group, NewId
from cran_desktop.rules.combat import sides
from cran_desktop.rules.combat.fight import FOES, Fight, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import metres, plain, signed
from cran_desktop.rules.ground.state import Ground
from cran_desktop.rules.interface.simulation_hooks import Matchup, Variable, near
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.settings import Setting, Value
from cran_desktop.rules.model.sheet import Sheet

T = TypeVar("T")
MOST_FOES = 64
_EVEN_WITHIN = 0.1
_APPROACHES = (0, -4, 4, -8, 8, -16, 16, -32, 32, 64)  # In metres further off.
CHALLENGERS = "Challengers"


@dataclass(frozen=True)
class Variant:
    """One version of the fight in an experiment, under the label of what was changed.

    `position` places it on an axis, where the values have an order. The `current` one changes nothing. Where there
    is a `rematch`, half of the fights are fought in that scene.
    """

    label: str
    scene: Scene
    position: float | None = None
    current: bool = False
    detail: str = ""
    rematch: Scene | None = None


Measure = Callable[[Variant], float]  # Simulates a variant, and gives the chance of the side asked about.


@dataclass(frozen=True)
class Experiment:
    """A question that is answered by simulating several versions of a fight.

    `conduct` measures about `size` variants, and may return a finding in words.
    """

    title: str
    size: int
    conduct: Callable[[Measure], str]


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
        varied = (variable.apply(scene.sheets[who], value) for who in group.members)
        changed = recasting.with_sheets(scene, varied)
        position = value if isinstance(value, int) else None
        return Variant(variable.values[value], changed, position, current=value == variable.current)

    return _each_of(f"{group.label}: {variable.label}", variable.values, variant)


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


def _passing_ids() -> NewId:
    """Ids for copies that are never stored."""
    ids = count()
    return lambda: f"what if {next(ids)}"


def other_approaches(scene: Scene, side: str) -> Experiment:
    """An experiment in which a side starts nearer to its enemies or further off, where the map has room for that."""

    def conduct(measure: Measure) -> str:
        tried = set()
        for further in _APPROACHES:
            changed = recasting.with_approach(scene, side, further) if further else scene
            apart = round(recasting.approach(changed, side))
            if apart not in tried:
                tried.add(apart)
                measure(Variant(metres(apart), changed, apart, current=not further))
        return ""

    return Experiment(f"{side}: the distance to the nearest enemy", len(_APPROACHES), conduct)


def how_many(scene: Scene, group: Group, friendly: bool = False) -> Experiment:
    """An experiment with more or fewer of a group, and everyone else as they are.

    More of the `friendly` raise the chance.
    """
    present = len(group.members)

    def variant(number: int) -> Variant:
        changed = scene
        if number < present:
            changed = recasting.without(scene, group.members[number:])
        elif number > present:
            changed = recasting.with_more(scene, group, number - present, _passing_ids())
        return Variant(str(number), changed, number, number == present)

    return _counting(f"{group.label}: how many", group.label, variant, present, friendly)


def only_against(scene: Scene, own_side: str, foe: Sheet, number: int) -> Scene:
    """One side of a fight against nothing but copies of a foe, who stand where its enemies did."""
    others = [one.id for one in scene.fight.combatants if one.side != own_side]
    foes_side = CHALLENGERS if own_side == FOES else FOES
    first = next((scene.combatant(who).position for who in others if scene.can_act(who)), None)
    return recasting.with_copies(
        recasting.without(scene, others), foe, number, foes_side, _passing_ids(), first
    )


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

        def lead_at(number: int) -> float:
            return 0.5 - chance(number) if friendly else chance(number) - 0.5

        even = nearest_number(lead_at, MOST_FOES)
        for number in range(max(1, even - 2), min(even + 2, MOST_FOES) + 1):
            chance(number)
        lead = lead_at(even)
        if abs(lead) <= _EVEN_WITHIN:
            return f"{even} × {name} makes an even fight."
        if even == 1 and lead < 0:
            return f"Even 1 × {name} is too many for an even fight."
        if even == MOST_FOES and lead > 0:
            return f"Even {even} × {name} is too few for an even fight."
        return f"{even} × {name} comes nearest to an even fight."

    return Experiment(title, 8, conduct)


def nearest_number(still_to_go: Callable[[int], float], most: int) -> int:
    """The number from 1 to `most` at which something that falls as it grows is nearest to 0.

    It is found by doubling and then halving.
    """
    too_few = 0
    enough = 1
    while still_to_go(enough) > 0:
        if enough == most:
            return most
        too_few = enough
        enough = min(2 * enough, most)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if still_to_go(middle) > 0:
            too_few = middle
        else:
            enough = middle
    nearest = [too_few, enough] if too_few else [enough]
    return min(nearest, key=lambda number: abs(still_to_go(number)))


def side_by_side(
    system: RuleSystem[Any],
    campaign: Campaign,
    matchup: Matchup[Any],
    against: str,
    apart: float | None = None,
) -> Experiment:
    """An experiment that measures the contender of each entry against that of the entry whose id is `against`.

    Two of each contender fight two of one, in the order A B B A, and in the rematch B A A B: whoever must close in
    first can be at a great loss. They start so many metres `apart` on open ground, or with None have no positions.
    """
    rival = matchup.contender(next(entry for entry in matchup.entries if entry.id == against)).sheet
    fight = Fight(
        id="matchup", name=matchup.title, opening_distance=apart, ground=Ground(on=apart is not None)
    )

    def lined_up(first: tuple[Sheet, str], second: tuple[Sheet, str]) -> Scene:
        scene = Scene(system, campaign, fight)
        for number, (sheet, side) in enumerate((first, second, second, first)):
            scene = sides.join(scene, replace(sheet, id=str(number)), side)
        return scene

    def variant(entry: Entry) -> Variant:
        contender = matchup.contender(entry)
        ours = (contender.sheet, CHALLENGERS)
        theirs = (rival, FOES)
        is_rival = entry.id == against
        return Variant(
            entry.name, lined_up(ours, theirs), None, is_rival, contender.detail, lined_up(theirs, ours)
        )

    return _each_of(f"{matchup.title} against {rival.name}", matchup.entries, variant)
