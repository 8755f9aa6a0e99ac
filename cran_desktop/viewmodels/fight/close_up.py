"""One combatant up close: the target of the turn, or whoever the GM looks at."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from cran_desktop.rules.combat import planning
from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.interface.health import Vitals
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.fight.option_odds import heat_map
from cran_desktop.viewmodels.fight.turn import Turn

Facts = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class BodyState:
    """What a system's view of the body is given.

    `heat_for` is all that the heat map hangs on, or None if the body shows wounds. The map itself takes a dozen
    attacks' odds, so it is asked for apart, with `CloseUp.heat`.
    """

    campaign: Campaign
    sheet: Sheet
    aimed_at: str
    heat_for: object


@dataclass(frozen=True)
class CloseUpState:
    """The card of one combatant. An object has no `body`. With `aims`, a click on the body aims, and else wounds.

    For several who are selected it has no `meter` either, and its facts are how each is doing.
    """

    who: str
    title: str
    body: BodyState | None
    aims: bool
    offers_target: bool
    offers_heat: bool
    why_no_heat: str
    meter: Vitals | None
    facts: Facts
    can_change: bool
    is_group: bool = False
    aims_area: bool = False  # Whether they are shown only because they act, and an area has no one target.
    is_asked_for: bool = False  # Whether the GM chose to look at them.


class CloseUp:
    """Whom the card shows, and what. `measure` is a key of HEAT_MAPS, or empty for wounds."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._looked_at = ""
        self._looked_in: object = None
        self.measure = ""

    def look_at(self, who: str) -> None:
        """Shows someone until the turn ends or an area is aimed anew. With "", shows whom the turn is about again."""
        self._looked_at = who
        self._looked_in = self._occasion

    @property
    def _occasion(self) -> object:
        plan = self._turn.plan
        return self._turn.key, plan and plan.area and (plan.command.point, plan.command.targets)

    @property
    def _looked_at_now(self) -> str:
        return self._looked_at if self._looked_in == self._occasion else ""

    @property
    def who(self) -> str:
        """The id of the one who is shown. Empty if the fight has nobody."""
        turn = self._turn
        scene = turn.scene
        fight = scene.fight
        wanted = (
            self._looked_at_now,
            turn.target,
            fight.pending.who if fight.pending else "",
            fight.acting,
            *scene.sheets,
        )
        return next((one for one in wanted if one in scene.sheets), "")

    def state(self, shows_odds: bool) -> CloseUpState | None:
        who = self.who
        if not who:
            return None
        turn = self._turn
        scene = turn.scene
        sheet = scene.sheets[who]
        targeted = who == turn.target
        aims = targeted and bool(turn.options("location"))
        takes_target = bool(turn.plan and turn.plan.takes_target) or turn.is_approaching
        offers_target = takes_target and who not in turn.targets and who != scene.fight.acting
        has_locations = _has_locations(scene.system, scene.campaign, sheet)
        return CloseUpState(
            who=who,
            title=f"{sheet.name} · target" if targeted else sheet.name,
            body=None if sheet.is_object else self._body(sheet, aims, shows_odds),
            aims=aims,
            offers_target=offers_target,
            offers_heat=shows_odds
            and has_locations
            and scene.fight.status == "running"
            and not offers_target,
            why_no_heat="" if aims else "A heat map is of an attack on this combatant.",
            meter=scene.vitals(who),
            facts=_facts(scene.system, scene.campaign, scene.fighter(who)),
            aims_area=turn.area_context is not None and who != self._looked_at_now,
            is_asked_for=who == self._looked_at_now,
            can_change=scene.fight.status != "over",
        )

    def state_of_group(self, ids: Collection[str]) -> CloseUpState:
        scene = self._turn.scene
        members = (one.id for one in scene.fight.combatants if one.id in ids)
        return CloseUpState(
            who=self.who,
            title=f"{len(ids)} selected",
            body=None,
            aims=False,
            offers_target=False,
            offers_heat=False,
            why_no_heat="",
            meter=None,
            facts=tuple(
                (scene.sheets[who].name, f"{scene.vitals(who).health} · {scene.word(who)}") for who in members
            ),
            can_change=scene.fight.status != "over",
            is_group=True,
            is_asked_for=True,
        )

    def _body(self, sheet: Sheet, aims: bool, shows_odds: bool) -> BodyState:
        scene = self._turn.scene
        if not aims:
            return BodyState(scene.campaign, sheet, "", None)
        command = self._turn.amended()
        heat_for = None
        if shows_odds and self.measure:
            heat_for = (self.measure, planning.context_of(scene, scene.fight.acting, command))
        return BodyState(scene.campaign, sheet, command.location, heat_for)

    def heat(self) -> dict[str, tuple[float, str]]:
        """For each location, its heat from 0 to 1 and its label."""
        return heat_map(self._turn, self.measure)


@cached_by_identity
def _has_locations(system: RuleSystem[Any], campaign: Campaign, sheet: Sheet) -> bool:
    return bool(system.hit_locations(campaign, sheet))


@cached_by_identity
def _facts(system: RuleSystem[Any], campaign: Campaign, fighter: Fighter[Any]) -> Facts:
    words = words_for(system.effects, campaign)
    conditions = [
        (one.name, ", ".join([one.time_left, *words.traits(one)])) for one in fighter.sheet.conditions
    ]
    return (*conditions, *system.facts(campaign, fighter))
