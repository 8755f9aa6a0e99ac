"""The turn order as its cards show it."""

from dataclasses import dataclass

from cran_desktop.rules.explained import plain
from cran_desktop.rules.fight import Fight, Scene
from cran_desktop.rules.sheet import Sheet
from cran_desktop.rules.turn import Stance, Vitals

TARGET_KEYS = "1234567890"


@dataclass(frozen=True)
class Standing:
    """`key` is the digit that makes them the target."""

    id: str
    name: str
    side: str
    rank: str
    vitals: Vitals
    notes: tuple[str, ...]
    acting: bool
    has_acted: bool
    targeted: bool
    key: str

    @property
    def spoken(self) -> str:
        roles = ["acting"] * self.acting + ["target"] * self.targeted + ["has acted"] * self.has_acted
        facts = [
            self.side,
            self.vitals.health,
            self.vitals.word,
            self.vitals.doing,
            *self.vitals.alerts,
            *self.notes,
        ]
        return ", ".join(filter(None, [self.name, *roles, *facts]))


class LineUp:
    """A step changes one or two combatants, so the others' numbers are not worked out again."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, Sheet, Stance, str, Vitals]] = {}

    def standings(self, scene: Scene, target: str, enemies: list[str]) -> list[Standing]:
        known, self._known, keys = self._known, {}, dict(zip(enemies, TARGET_KEYS, strict=False))
        cards = []
        for one in scene.fight.combatants:
            sheet, inputs = scene.sheets[one.id], (scene.campaign, scene.sheets[one.id], one.stance)
            if one.id not in known or known[one.id][:3] != inputs:
                rank = "" if sheet.is_object else plain(scene.system.turn_rank(scene.campaign, sheet)[0])
                known[one.id] = (*inputs, rank, scene.vitals(one.id))
            *_, rank, vitals = self._known[one.id] = known[one.id]
            notes = [condition.name for condition in sheet.conditions]
            notes += ["hidden"] * one.hidden + ["auto"] * (one.auto_roll or one.auto_defend)
            acting, acted = one.id == scene.fight.acting, one.turn == "taken" and scene.fight.status != "over"
            cards.append(
                Standing(
                    one.id,
                    sheet.name,
                    one.side,
                    rank,
                    vitals,
                    tuple(notes),
                    acting,
                    acted,
                    one.id == target,
                    keys.get(one.id, ""),
                )
            )
        return cards


def progress_text(fight: Fight, round_seconds: float | None) -> str:
    if fight.status == "prepared":
        return "Turn order"
    elapsed = f" · {plain((fight.round - 1) * round_seconds)} s" if round_seconds else ""
    return f"Round {fight.round}{elapsed}"
