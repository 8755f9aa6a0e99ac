"""A roll outside a fight, in any system: asking for its dice, deciding whether it is secret, and storing it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.combat.fight import Combatant
from cran_desktop.rules.core.engine import automatic_answer, result_of
from cran_desktop.rules.core.messages import Message
from cran_desktop.rules.interface.action import Outcome, Start
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shared.recent_results import RecentResults
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class RollRequest:
    """A roll that could be made now. Equal requests start the same action."""

    undo_name: Message
    start: Start = field(compare=False)
    rollers: tuple[Sheet, ...]
    affected: tuple[Sheet, ...] = ()  # Others whom it is aimed at.
    inputs: object = None  # Whatever else `start` depends on.
    stakes: object = None  # What is rolled for. Dice already given count for as long as this is the same.
    of_a_secret: bool = False  # Whether what is tried is itself one of the GM's secrets.


@dataclass(frozen=True)
class FinishedRoll:
    """A roll that is stored, and how it came out."""

    request: RollRequest
    outcome: Outcome[Any]


@dataclass(frozen=True)
class OpenRoll:
    """The roll that a prompt panel is to ask for."""

    rolling: Rolling
    shows_odds: bool


def combatants(workspace: Workspace) -> list[Combatant]:
    """Everyone who is in a fight that is running or paused."""
    return [one for fight in workspace.fights_under_way() for one in fight.combatants]


def why_secret(workspace: Workspace, request: RollRequest) -> str:
    """The reason why a roll is secret whatever the GM ticks, or "" if there is none."""
    if request.of_a_secret:
        return "It is marked as secret in the campaign."
    if request.rollers and not any(one.is_players for one in request.rollers):
        return "A foe's roll is always secret."
    involved = {one.id for one in (*request.rollers, *request.affected)}
    if any(one.is_secret and one.id in involved for one in combatants(workspace)):
        return "Someone hidden is in this roll."
    return ""


class Roller(QObject):
    """One panel's rolls: the one that is being asked for, and the `results` of those that are stored.

    Undoing a roll leads to `place`. A foe of the campaign's list is only a pattern, so nothing lasts on it, unless
    `changes_foes` says that the GM is working on that very sheet.
    """

    rolled = Signal()  # A step has been stored.
    progressed = Signal()  # A die has been given or taken back, and more are needed.

    def __init__(self, workspace: Workspace, place: ScreenLink, changes_foes: bool = False) -> None:
        super().__init__()
        self._workspace = workspace
        self._place = place
        self._changes_foes = changes_foes
        self._open: tuple[RollRequest, Rolling] | None = None
        self.secret = False  # The GM's tick.
        self.results = RecentResults[tuple[FinishedRoll, ...]](workspace)

    def rolling_for(self, request: RollRequest) -> Rolling:
        """The roll under way for a request: the same one for as long as the request is the same."""
        if self._open and self._open[0] == request:
            return self._open[1]
        rolling = Rolling(request.start, partial(self._finish, request), self._workspace.random)
        if self._open and self._open[0].stakes == request.stakes:
            rolling.resume(self._open[1].asking.given)
        rolling.progressed.connect(self._report_progress)
        self._open = (request, rolling)
        return rolling

    def drop_dice(self) -> None:
        """Forgets the dice given so far, so that the roll begins again."""
        self._open = None

    def roll_each(self, undo_name: Message, requests: Sequence[RollRequest]) -> None:
        """Makes all the rolls with the app's dice, as one step."""
        dice = partial(automatic_answer, random=self._workspace.random)
        self._store(undo_name, tuple(FinishedRoll(one, result_of(one.start(), dice)) for one in requests))

    def _report_progress(self) -> None:
        if self._open and self._open[1].asking.given:
            self.progressed.emit()

    def _finish(self, request: RollRequest, outcome: Outcome[Any]) -> None:
        self._store(request.undo_name, (FinishedRoll(request, outcome),))

    def _store(self, undo_name: Message, rolls: tuple[FinishedRoll, ...]) -> None:
        with self._workspace.step(undo_name, self._place) as step:
            for roll in rolls:
                sheets = [fighter.sheet for fighter in roll.outcome.fighters]
                step.put(*(one for one in sheets if self._changes_foes or one.role != "foe"))
                secret = self.secret or bool(why_secret(self._workspace, roll.request))
                step.say(*roll.outcome.lines, secret=secret)
        self.drop_dice()
        self.results.add(rolls)
        self.rolled.emit()
