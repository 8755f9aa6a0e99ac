"""The turn order without its widgets: a card for each combatant, and the ways to change their order."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from cran_desktop.rules.combat import carriers, sides, turn_order
from cran_desktop.rules.combat.fight import Absence, Combatant, Scene
from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.foe_turns import FoeTurns, FoeTurnState
from cran_desktop.viewmodels.fight.mob_menu import MobMenu
from cran_desktop.viewmodels.fight.order_rows import Row, TurnOrderCard, rows_of
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.shared.menu_items import MenuItem


@dataclass(frozen=True)
class OrderState:
    """The column of the turn order. `rows` are its `cards`, folded. `selected` is the id of whoever is looked at."""

    fight_name: str
    fight_notes: str
    title: str
    cards: tuple[TurnOrderCard, ...]
    rows: tuple[Row, ...]
    selected: str
    under_way: bool
    running: bool
    why_not_hold: str
    why_not_skip: str
    foe: FoeTurnState | None


class TurnOrder:
    """The open fight's turn order."""

    def __init__(self, fights: Fights, turn: Turn) -> None:
        self._fights = fights
        self._turn = turn
        self.foes = FoeTurns(fights, turn)
        self._opened: set[str] = set()

    def state(self, looked_at: str, selected: Collection[str] = ()) -> OrderState:
        scene = self._fights.open_scene
        fight = scene.fight
        why_not_skip = self._why_not_skip()
        others_wait = not why_not_skip and bool(turn_order.could_hold_for(scene))
        cards = self._cards(scene, selected)
        return OrderState(
            fight_name=fight.name,
            fight_notes=fight.notes,
            title=_title(scene),
            cards=cards,
            rows=rows_of(scene, cards, self._opened),
            selected=looked_at,
            foe=self.foes.state(),
            under_way=fight.status in ("running", "paused"),
            running=fight.status == "running",
            why_not_hold="" if others_wait else why_not_skip or "Nobody else has yet to act in this round.",
            why_not_skip=why_not_skip,
        )

    def _cards(self, scene: Scene, selected: Collection[str]) -> tuple[TurnOrderCard, ...]:
        keys = self._turn.target_keys()
        targets = self._turn.targets
        over = scene.fight.status == "over"
        all_foes_automatic = sides.foes_are_automatic(scene)
        return tuple(
            _card(
                scene.system,
                scene.campaign,
                scene.sheets[one.id],
                one,
                scene.absence(one.id),
                one.id == scene.fight.acting,
                over,
                one.id in targets,
                keys.get(one.id, ""),
                carriers.in_words(scene, one.id),
                one.id in selected,
                self._fights.workspace.picture_of(one.id),
                all_foes_automatic,
            )
            for one in scene.fight.combatants
        )

    def toggle_fold(self, key: str) -> None:
        """Opens a fold, or closes it."""
        self._opened ^= {key}

    def fold_menu(self, ids: Sequence[str]) -> list[MenuItem]:
        return MobMenu(self._fights, ids).whole()

    def _why_not_skip(self) -> str:
        if self._turn.plan:
            return ""
        return "Make the roll that is asked for first." if self._turn.asking else "Nobody is acting."

    def hold_menu(self) -> list[MenuItem]:
        """Those for whom whoever is acting could wait."""
        scene = self._fights.open_scene
        return [
            MenuItem(f"Until after {scene.sheets[other].name}", partial(self.hold, other))
            for other in turn_order.could_hold_for(scene)
        ]

    def hold(self, until_after: str) -> None:
        self._fights.change(
            message("undo.fight.hold", "holding"), partial(turn_order.hold, until_after=until_after)
        )

    def move(self, ids: Sequence[str], before: str) -> None:
        """Puts some in front of another, or with "" last."""

        def moved(scene: Scene, who: str) -> Scene:
            others = [one.id for one in scene.fight.combatants if one.id != who]
            return turn_order.move(scene, who, others.index(before) if before else len(others))

        if before not in ids:
            name = message("undo.fight.reorder", "the new order")
            self._fights.change(name, lambda scene: reduce(moved, ids, scene))

    def remove(self, who: str) -> None:
        name = message("undo.fight.remove", "removing {who}", who=self._fights.open_scene.sheets[who].person)
        self._fights.change(name, partial(sides.leave, who=who))


@cached_by_identity
def _card(
    system: RuleSystem[Any],
    campaign: Campaign,
    sheet: Sheet,
    combatant: Combatant,
    absence: Absence,
    acting: bool,
    over: bool,
    targeted: bool,
    key: str,
    seat: str,
    selected: bool,
    portrait: str,
    all_foes_automatic: bool,
) -> TurnOrderCard:
    """A step changes two or three cards, so the others are neither made nor compared again."""
    conditions = tuple(condition.name for condition in sheet.conditions)
    notes = list(conditions)
    if combatant.morale_due and not absence:
        notes.append("shaken")
    vitals = system.vitals(campaign, Fighter(sheet, combatant.stance))
    is_ailing = bool(notes or vitals.alerts)
    out = f"round {combatant.arrives}" if absence == "awaited" else absence
    if seat:
        notes.append(seat)
    if combatant.hidden:
        notes.append("hidden")
    goes_without_saying = all_foes_automatic and not sheet.is_players
    if (combatant.auto_roll or combatant.auto_defend) and not goes_without_saying:
        notes.append("auto")
    return TurnOrderCard(
        id=combatant.id,
        name=sheet.name,
        side=combatant.side,
        rank="" if sheet.is_object else plain(system.turn_rank(campaign, sheet)[0]),
        vitals=vitals,
        out=out if vitals.state == "active" else vitals.state,
        notes=tuple(notes),
        is_ailing=is_ailing,
        acting=acting,
        has_acted=combatant.turn == "taken" and not over,
        targeted=targeted,
        key=key,
        selected=selected,
        portrait=portrait,
        conditions=conditions,
    )


def _title(scene: Scene) -> str:
    fight = scene.fight
    if fight.status == "prepared":
        return "Turn order"
    seconds = scene.system.round_seconds
    elapsed = f" · {plain((fight.round - 1) * seconds)} sec" if seconds else ""
    return f"Round {fight.round}{elapsed}"
