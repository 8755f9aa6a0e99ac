"""All that a fighter could spend a turn on, with the reach, range and allowance that their system plans for it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.ground.engagement import UNPLACED, USUAL_REACH, Engagement
from cran_desktop.rules.interface import using_in_a_turn
from cran_desktop.rules.interface.action import Context
from cran_desktop.rules.interface.simulation_hooks import SHOT_METRES, ActionOption
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Command, Fighter, Plan
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.area import Area
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.rules.model.effects import ConditionEffect, Effect

_WAIT = "wait"  # The manoeuvre for doing nothing, in a system that names none.


@dataclass(frozen=True, eq=False, slots=True)
class TurnOption:
    """A way to spend a turn. It is equal only to itself, and so a cheap key.

    `command` and its `allowance` are for this turn, in which it has a target if it `is_aimed`. The other fields are
    those of the `action` that it leads to, which may be later: loading leads to a shot.
    """

    command: Command
    allowance: float
    is_aimed: bool
    action: ActionOption[Any]
    is_hostile: bool
    attacks: bool  # Whether arc, cover and range bear on it.
    reach: float | None
    max_range: float | None
    area: Area | None
    unplaced: Engagement  # How it meets its target where nobody has a position.
    is_trick: bool  # A trip or the like.
    may_hold: bool  # Whether a hit can tie the two together.
    heals: bool

    @property
    def closes_to(self) -> float:
        """The gap at which a walk towards its target ends."""
        if self.area and not self.area.is_circle:
            return self.area.size
        return USUAL_REACH if self.reach is None else self.reach


AttackLine = tuple[TurnOption, ...]  # One weapon or spell, at each place where it could be aimed.


@lru_cache(maxsize=16)  # A weapon's plan is the same wherever on its target it is aimed.
def _plan_of(system: RuleSystem[Any], campaign: Campaign, fighter: Fighter[Any], command: Command) -> Plan:
    return system.plan(Context(campaign, fighter, command))


class Repertoire:
    """One fighter's options, each worked out when tactics first ask for it.

    For a rider, `allowance` gives the metres of a manoeuvre in place of those on foot.
    """

    def __init__(
        self,
        system: RuleSystem[Any],
        campaign: Campaign,
        fighter: Fighter[Any],
        allowance: Callable[[str, Sum], Sum] = lambda manoeuvre, on_foot: on_foot,
    ) -> None:
        self._allowance = allowance
        self._system = system
        self._hooks = system.simulation
        self._campaign = campaign
        self.fighter = fighter
        self._gaits = system.ground.gaits(campaign)
        self._known: dict[tuple[Command, Command | None], TurnOption] = {}
        self._charges: dict[TurnOption, TurnOption] = {}
        self.usual = self._option(self._hooks.usual_action(campaign, fighter))
        self.is_in_a_routine = bool(fighter.stance.attacks_left)
        self._is_suffering = bool(conditions.harmful(fighter.sheet))
        # Whether plain tactics have nothing to decide but whom to attack.
        self.is_simple = self.usual.is_aimed and not (
            self.usual.may_hold or self.is_in_a_routine or self._is_suffering
        )

    @cached_property
    def charge(self) -> TurnOption | None:
        """The usual attack as a charge, if it can be one."""
        return self.charging(self.usual)

    @cached_property
    def wait(self) -> TurnOption:
        return self._only(self._gaits.wait or _WAIT)

    @cached_property
    def run(self) -> TurnOption:
        return self._only(self._gaits.run) if self._gaits.run else self.wait

    @cached_property
    def idle(self) -> TurnOption:
        """What to do while waiting for the enemy to come, such as taking aim."""
        manoeuvre = self._hooks.idle_manoeuvre(self._campaign, self.fighter)
        return self._only(manoeuvre) if manoeuvre else self.wait

    @cached_property
    def _all(self) -> list[TurnOption]:
        actions = [*self._hooks.actions(self._campaign, self.fighter), *self._uses()]
        return [self._option(one) for one in actions]

    def _uses(self) -> list[ActionOption[Any]]:
        """Using each thing at hand, and shaking off each condition."""
        hooks = self._system.uses
        if hooks is None or self.fighter.stance.attacks_left:
            return []
        sheet = self.fighter.sheet
        keys = [one.key for one in using_in_a_turn.at_hand(hooks, self._campaign, sheet)]
        manoeuvre = hooks.manoeuvre(self._campaign)
        return [ActionOption(self.fighter, Command(manoeuvre=manoeuvre, use=key)) for key in keys]

    @cached_property
    def attacks(self) -> list[AttackLine]:
        """The ways to harm or hinder an enemy."""
        lines = defaultdict(list)
        for option in self._all:
            if option.is_hostile and not option.is_trick:
                lines[option.action.command.but(location="")].append(option)
        return [tuple(line) for line in lines.values()]

    @cached_property
    def tricks(self) -> list[AttackLine]:
        """Those of the attacks that do no damage which leave their maker free."""
        return [(option,) for option in self._all if option.is_trick and not option.may_hold]

    @cached_property
    def aids(self) -> list[TurnOption]:
        """The ways to heal or help. Those with neither reach nor range are for oneself."""
        return [option for option in self._all if not option.is_hostile]

    @cached_property
    def ways_to_shake_off(self) -> list[TurnOption]:
        """For someone who is harmed each turn, the ways to be rid of a condition that need nothing but a turn."""
        uses = map(self._option, self._uses() if self._is_suffering else ())
        return [option for option in uses if not option.is_aimed]

    def variants(self, option: TurnOption) -> list[TurnOption]:
        """The same attack in each manoeuvre that suits it."""
        if not option.is_aimed or option.is_trick:
            return [option]
        return [self._option(one) for one in self._hooks.variants(self._campaign, option.action)] or [option]

    def charging(self, option: TurnOption) -> TurnOption | None:
        """A blow as a charge. None for anything else, or if the rules have no charge."""
        is_a_blow = option.is_aimed and option.attacks and option.reach is not None and not option.is_trick
        if not (self._gaits.charge and is_a_blow):
            return None
        if option not in self._charges:
            self._charges[option] = self._option(option.action.in_manoeuvre(self._gaits.charge))
        return self._charges[option]

    def _only(self, manoeuvre: str) -> TurnOption:
        return self._option(ActionOption(self.fighter, Command(manoeuvre=manoeuvre)))

    def _plan(self, fighter: Fighter[Any], command: Command) -> Plan:
        return _plan_of(self._system, self._campaign, fighter, command.but(location=""))

    def _option(self, action: ActionOption[Any]) -> TurnOption:
        key = (action.command, action.first_step)
        if key not in self._known:
            plan = self._plan(action.actor, action.command)
            now = self._plan(self.fighter, action.first_step) if action.first_step else plan
            is_shot = plan.attacks and plan.max_range
            is_hostile = (plan.takes_target or bool(plan.area)) and plan.meant_for == "enemy"
            self._known[key] = TurnOption(
                command=action.first_step or action.command,
                allowance=self._allowance(now.command.manoeuvre, now.movement).value,
                is_aimed=now.takes_target or bool(now.area),
                action=action,
                is_hostile=is_hostile,
                attacks=plan.attacks,
                reach=plan.reach,
                max_range=plan.max_range,
                area=plan.area,
                unplaced=Engagement(min(SHOT_METRES, plan.max_range or 0)) if is_shot else UNPLACED,
                is_trick=bool(plan.folded),
                may_hold=plan.reach is not None and any(map(self._holds, action.on_hit)),
                heals=plan.takes_target and not is_hostile and self._heals(action),
            )
        return self._known[key]

    def _heals(self, action: ActionOption[Any]) -> bool:
        """Whether it is what someone unhurt would mean for a wounded friend."""
        sheet = action.actor.sheet
        unhurt = self._hooks.with_wounds_of(sheet, self._system.unharmed(sheet))
        return self._plan(Fighter(unhurt, action.actor.stance), action.command).meant_for == "wounded friend"

    def _holds(self, effect: Effect) -> bool:
        """Whether an effect causes a hold, or a condition that brings others, among which one could be."""
        caused = (
            self._campaign.find(ConditionType, effect.causes) if isinstance(effect, ConditionEffect) else None
        )
        return caused is not None and (caused.is_hold or bool(caused.brings))
