"""What the form that corrects a line of the log shows and does."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from cran_desktop.rules.combat import corrections
from cran_desktop.rules.combat.corrections import Amendment, Correction
from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.core.engine import run
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.impact import Blow
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.rolling import Rolling


@dataclass(frozen=True)
class TypedBlow:
    """One blow as the form has it. Its `amount` is a number or dice."""

    amount: str
    location: str
    before_armour: bool = False


@dataclass(frozen=True)
class Entries:
    """All that the form has. Unless it `lands`, every blow misses and no condition takes hold."""

    lands: bool
    blows: tuple[TypedBlow, ...]
    without: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Preview:
    """What the log would say, or `why_not` if there is nothing to say."""

    text: str
    why_not: str = ""


class Correcting:
    """The correction of one line of the open fight. Raises Refusal, with the reason, if that cannot be corrected."""

    def __init__(self, fights: Fights, number: int) -> None:
        self._fights = fights
        scene = fights.open_scene
        log = fights.workspace.lines(LogFilter(fight=scene.fight.id))
        self._case = corrections.case_of(scene, log, number, fights.fighting_elsewhere())
        victim = self._case.victim.sheet
        self.written = self._case.written
        self.name = victim.name
        self.blows = self._case.impact.blows
        self.conditions = list(dict.fromkeys(one.name for one in self._case.impact.begun if not one.renewed))
        places = scene.system.hit_locations(scene.campaign, victim)
        self.locations = [(one.name, one.name.capitalize()) for one in places]
        self.can_miss = any(one.kind != "healing" for one in self.blows)

    def aimed_at(self, blow: Blow, location: str) -> TypedBlow:
        """A blow as the form offers it in a location. A miss, or a hit moved there, has yet to meet its armour."""
        if blow.kind == "miss":
            return TypedBlow("", location, before_armour=True)
        if location == blow.location:
            return TypedBlow(str(blow.amount), location)
        return TypedBlow(str(blow.rolled), location, before_armour=True)

    def preview(self, entries: Entries) -> Preview:
        try:
            if entries.lands and any(len(parse_dice(_amount(one)).totals) > 1 for one in entries.blows):
                return Preview("The app rolls the dice.")
            progress = run(corrections.correct(self._case, self._correction(entries)))
        except Refusal as refusal:
            return Preview("", str(refusal))
        if progress.prompt:
            return Preview(f"This calls for a roll: {progress.prompt.title}.")
        assert progress.result
        [line] = progress.result.lines
        return Preview(f"{line.text}\n{line.detail}".strip())

    def rolling(self, entries: Entries) -> Rolling:
        """The correction, which is stored as one step once any rolls that it calls for are made."""
        rolls_for_them = self._case.scene.combatant(self._case.impact.who).auto_roll
        start = partial(corrections.correct, self._case, self._correction(entries))
        return Rolling(start, self._store, self._fights.workspace.random, lambda prompt: rolls_for_them)

    def _correction(self, entries: Entries) -> Correction:
        if not entries.lands:
            return Correction((None,) * len(self.blows), frozenset(self.conditions))
        return Correction(tuple(map(self._amendment, entries.blows)), entries.without)

    def _amendment(self, typed: TypedBlow) -> Amendment:
        dice = parse_dice(_amount(typed))
        amount = max(0, dice.roll(self._fights.workspace.random) + dice.constant)
        return Amendment(amount, typed.location, typed.before_armour)

    def _store(self, outcome: Outcome[Any]) -> None:
        name = message(
            "undo.fight.correction", "the correction for {who}", who=self._case.victim.sheet.person
        )
        self._fights.change(name, partial(corrections.made, outcome=outcome, secret=self.written.secret))


def _amount(typed: TypedBlow) -> str:
    if not typed.amount.strip():
        raise Refusal("Type the amount: a number, or dice for the app to roll.")
    return typed.amount
