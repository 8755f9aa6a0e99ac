"""The first step: a d10 for each characteristic, then the points."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.core.quantities import read_quantity
from cran_desktop.rules.d100.character import creation, legality, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import CHARACTERISTICS, Characteristic, Skill
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import ButtonState, MeterState
from cran_desktop.viewmodels.d100.creation.steps import are_characteristics_done

POINT_STEPS = (-5, -1, 1, 5)
USES = {
    "Endurance": "Damage before falling. ",
    "Reflexes": "Who acts first. ",
    "Agility": "Speed. ",
    "Strength": "Speed. ",
}


@dataclass(frozen=True)
class CharacteristicState:
    """One line of the grid. `why_not_steps` follows `POINT_STEPS`.

    It `has_changed` if age, a condition or the GM has moved the score since creation.
    """

    key: Characteristic
    name: str
    base: str
    die: str
    points: str
    why_not_steps: tuple[str, ...]
    total: Sum
    score: str
    has_changed: bool
    meter: MeterState
    aptitude: str
    about: str


@dataclass(frozen=True)
class CharacteristicsState:
    """The whole step. A foe has no `budget`, and nothing to `spread`."""

    sheet_id: str
    lines: tuple[CharacteristicState, ...]
    advice: str
    roll_text: str
    roll_is_lit: bool
    spread: ButtonState
    left: str
    budget: MeterState | None


@dataclass(frozen=True)
class Stop:
    """A field of the grid, to which Enter leads."""

    key: Characteristic
    column: Literal["die", "points"]


FIRST_POINTS = Stop(CHARACTERISTICS[0], "points")


def _whole(text: str, what: str) -> int:
    """The number as any number field would read it."""
    try:
        return int(read_quantity(text, whole=True))
    except Refusal:
        raise Refusal(f"Type {what} as a whole number, not “{text}”.") from None


class Characteristics(SheetPart[Character]):
    """The dice and the points. Enter leads down the dice, then down the points, until all of those are spread."""

    @property
    def _names(self) -> Mapping[Characteristic, str]:
        return stats.characteristic_names(self.campaign)

    @property
    def _has_budget(self) -> bool:
        return self.sheet.role == "party"

    def state(self) -> CharacteristicsState:
        budget = self.campaign.number("points")
        left = legality.points_left(self.campaign, self.sheet)
        unrolled = creation.unrolled(self.campaign, self.sheet)
        roll_text = "Roll the rest" if unrolled else "Roll again"
        if len(unrolled) == len(self._names):
            roll_text = "Roll the d10s"
        points = counted(budget, "point") if self._has_budget else "points"
        return CharacteristicsState(
            sheet_id=self.sheet.id,
            lines=tuple(self._line(key, name) for key, name in self._names.items()),
            advice=(
                f"Type each d10 and Enter, or Enter alone to roll it. Then add {points} as you like.\n"
                f"A score's distance from {stats.AVERAGE} is added to each of its skills."
            ),
            roll_text=roll_text,
            roll_is_lit=bool(unrolled),
            spread=ButtonState(
                "Spread the rest evenly", "" if left > 0 else "No points are left.", self._has_budget
            ),
            left=f"{counted(left, 'point')} left" if left >= 0 else f"{counted(-left, 'point')} over",
            budget=MeterState(budget - left, budget) if self._has_budget else None,
        )

    def _line(self, key: Characteristic, name: str) -> CharacteristicState:
        campaign = self.campaign
        sheet = self.sheet
        points = sheet.points.get(key, 0)
        total = stats.characteristic(campaign, sheet, key)
        has_changed = total.value != stats.as_created(campaign, sheet, key).value
        about = USES.get(key, "")
        if led := [one.name for one in campaign.offered(Skill) if one.aptitude == key]:
            about += f"{counted(len(led), 'skill')}: {', '.join(led)}"
        return CharacteristicState(
            key=key,
            name=name,
            base=plain(campaign.number("base")),
            die=str(sheet.rolls.get(key, "")),
            points=str(points),
            why_not_steps=tuple(
                creation.why_not_points(campaign, sheet, key, points + by) for by in POINT_STEPS
            ),
            total=total,
            score=f"{plain(total.value)}*" if has_changed else plain(total.value),
            has_changed=has_changed,
            meter=MeterState(total.value, campaign.number("highest")),
            aptitude=signed(total.value - stats.AVERAGE),
            about=about,
        )

    def type_die(self, key: Characteristic, text: str) -> None:
        die = _whole(text, "the d10") or 10  # Most d10s show their ten as 0.
        self.model.edit(
            self._undo_die(key), lambda one: creation.with_die(one, key, die), typing=f"die {key}"
        )

    def roll_die(self, key: Characteristic) -> None:
        random = self.model.workspace.random
        self.model.edit(self._undo_die(key), lambda one: creation.with_die_rolled(one, key, random))

    def _undo_die(self, key: Characteristic) -> Message:
        return message(
            "undo.d100.creation.die", "the d10 for {characteristic}", characteristic=self._names[key]
        )

    def roll_dice(self) -> None:
        """Rolls the d10s that are missing, or if none is, all of them again."""
        random = self.model.workspace.random
        name = message("undo.d100.creation.dice", "rolling the d10s")
        self.model.edit(name, lambda one: creation.with_dice_rolled(self.campaign, one, random))

    def type_points(self, key: Characteristic, text: str) -> None:
        self._set_points(key, _whole(text.strip() or "0", "the points"))

    def step_points(self, key: Characteristic, by: int) -> None:
        self._set_points(key, self.sheet.points.get(key, 0) + by)

    def _set_points(self, key: Characteristic, points: int) -> None:
        name = message(
            "undo.d100.creation.points", "the points in {characteristic}", characteristic=self._names[key]
        )
        self.model.edit(
            name, lambda one: creation.with_points(self.campaign, one, key, points), typing=f"points {key}"
        )

    def spread_rest(self) -> None:
        name = message("undo.d100.creation.spread", "spreading the points")
        self.model.edit(name, lambda one: creation.with_rest_spread(self.campaign, one))

    def enter_die(self, key: Characteristic, all_the_rest: bool) -> Stop:
        """Enter in a d10: rolls it, or all the rest, if nothing is typed there. Returns where to go on."""
        unrolled = creation.unrolled(self.campaign, self.sheet)
        if all_the_rest and unrolled:
            self.roll_dice()
            return FIRST_POINTS
        if key in unrolled:
            self.roll_die(key)
        below = self._below(key)
        return Stop(below, "die") if below else FIRST_POINTS

    def enter_points(self, key: Characteristic, all_the_rest: bool) -> Stop | None:
        """Enter in the points, which may spread all the rest. Returns where to go on, or None for the next step."""
        if all_the_rest and self._has_budget and legality.points_left(self.campaign, self.sheet) > 0:
            self.spread_rest()
        below = self._below(key)
        if (all_the_rest or not below) and are_characteristics_done(self.campaign, self.sheet):
            return None
        return Stop(below, "points") if below else FIRST_POINTS

    def _below(self, key: Characteristic) -> Characteristic | None:
        keys = list(self._names)
        return None if key == keys[-1] else keys[keys.index(key) + 1]
