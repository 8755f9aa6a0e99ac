"""Who an area catches, and the exact odds of each, worked out between the window's events."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.analysis.odds import Odds, odds_alone_in_steps
from cran_desktop.rules.combat import areas, planning
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.interface.action import Context, Target
from cran_desktop.viewmodels.fight.known_odds import at_last_turn
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from cran_desktop.viewmodels.shared.odds_bars import BarParts, bar_parts, forecast

_TAKES_EFFECT = ("hit", "success")


@dataclass(frozen=True)
class VictimRow:
    """One who is caught, or whom only a miss could catch. `mark` is a word for one who is better spared.

    `parts`, `chance` and `note` are empty until their odds are known.
    """

    who: str
    name: str
    mark: str
    is_caught: bool
    parts: BarParts = ()
    chance: str = ""
    note: str = ""
    is_harmed: bool = False  # Whether the note begins with the damage to expect.


class Victims(QObject):
    """The rows for the turn as it is. Call `follow` whenever that changes; `found` is sent when odds are ready."""

    found = Signal()

    def __init__(self, turn: Turn, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._turn = turn
        self._preferences = preferences
        self._context: Context[Any] | None = None
        self._odds: dict[str, Odds] = {}
        self._job = ChunkedJob(self)
        self._job.finished.connect(self.found)

    @property
    def is_busy(self) -> bool:
        return self._job.busy

    def follow(self) -> None:
        """Starts afresh, unless nothing that bears on the odds has changed."""
        turn = self._turn
        is_wanted = turn.asking and not turn.scene.fight.pending and self._preferences.shows_odds
        context = turn.area_context if is_wanted else None
        if context != self._context:
            self.stop()
            self._context = context
            if context:
                scene = at_last_turn(turn.scene, context.command)
                cast = planning.context_of(scene, scene.fight.acting, context.command)
                self._job.start(self._work(cast, self._at_risk(cast)))

    def stop(self) -> None:
        self._job.stop()
        self._context = None
        self._odds = {}

    def _work(self, context: Context[Any], targets: list[Target[Any]]) -> Iterator[float]:
        system = self._turn.workspace.system
        for done, target in enumerate(targets):
            for odds in odds_alone_in_steps(system, context.narrowed_to(target)):
                if odds:
                    self._odds[target.fighter.sheet.id] = odds
                yield done / len(targets)

    def _at_risk(self, context: Context[Any]) -> list[Target[Any]]:
        """Those who are caught, and then those better spared whom a circle could scatter onto."""
        scene = self._turn.scene
        footprint = context.footprint
        if not (footprint and footprint.area.is_circle):
            return list(context.targets)
        scatters = scene.system.ground.scatter(scene.campaign, footprint.metres)
        caught = {one.fighter.sheet.id for one in context.targets}
        near = (one for one in context.around if scatters and one.fighter.sheet.id not in caught)
        return [*context.targets, *(one for one in near if self.mark_of(one.fighter.sheet.id))]

    def mark_of(self, who: str) -> str:
        """The word for someone whom the area is not meant for. Empty for the others."""
        assert self._turn.plan
        return areas.unintended(self._turn.scene, self._turn.plan, who)

    def rows(self) -> tuple[VictimRow, ...]:
        """In turn order, but with those whom only a miss could catch last. There are none once dice are rolling."""
        context = self._turn.area_context
        if context is None or self._turn.scene.fight.pending:
            return ()
        rows = []
        for at, target in enumerate(self._at_risk(context)):
            sheet = target.fighter.sheet
            row = VictimRow(sheet.id, sheet.name, self.mark_of(sheet.id), at < len(context.targets))
            odds = self._odds.get(sheet.id)
            if odds and (row.is_caught or _chance(odds)):
                # The column is narrow, and its heading says what the first number is.
                note = forecast(odds).removeprefix("Damage ")
                parts = bar_parts(odds.results)
                rows.append(
                    replace(
                        row,
                        parts=parts,
                        chance=percent(_chance(odds)),
                        note=note,
                        is_harmed=bool(odds.expected_damage),
                    )
                )
            elif row.is_caught:
                rows.append(row)
        return tuple(rows)


def _chance(odds: Odds) -> Fraction:
    """The chance that it takes effect on them."""
    return sum((odds.results.get(verdict, Fraction(0)) for verdict in _TAKES_EFFECT), Fraction(0))
