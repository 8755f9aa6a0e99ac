"""The turn order as its cards show it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.interface.health import Vitals
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet


@dataclass(frozen=True)
class TurnOrderCard:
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
        roles = _that_apply({"acting": self.acting, "target": self.targeted, "has acted": self.has_acted})
        facts = [
            self.side,
            self.vitals.health,
            self.vitals.word,
            self.vitals.doing,
            *self.vitals.alerts,
            *self.notes,
        ]
        return ", ".join(filter(None, [self.name, *roles, *facts]))


def _that_apply(words: Mapping[str, bool]) -> list[str]:
    return [word for word, applies in words.items() if applies]


def standings(scene: Scene, target: str, keys: Mapping[str, str]) -> list[TurnOrderCard]:
    fight = scene.fight
    return [
        TurnOrderCard(
            id=one.id,
            name=(sheet := scene.sheets[one.id]).name,
            side=one.side,
            rank=_rank(scene.system, scene.campaign, sheet),
            vitals=scene.vitals(one.id),
            notes=(
                *(condition.name for condition in sheet.conditions),
                *_that_apply({"hidden": one.hidden, "auto": one.auto_roll or one.auto_defend}),
            ),
            acting=one.id == fight.acting,
            has_acted=one.turn == "taken" and fight.status != "over",
            targeted=one.id == target,
            key=keys.get(one.id, ""),
        )
        for one in fight.combatants
    ]


@cached_by_identity
def _rank(system: RuleSystem[Any], campaign: Campaign, sheet: Sheet) -> str:
    return "" if sheet.is_object else plain(system.turn_rank(campaign, sheet)[0])


def progress_text(fight: Fight, round_seconds: float | None) -> str:
    if fight.status == "prepared":
        return "Turn order"
    elapsed = f" · {plain((fight.round - 1) * round_seconds)} sec" if round_seconds else ""
    return f"Round {fight.round}{elapsed}"
