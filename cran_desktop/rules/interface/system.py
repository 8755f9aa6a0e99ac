"""What the shared screens need from a rule system."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic

from cran_desktop.rules.core.engine import Action, Option
from cran_desktop.rules.interface.action import Context, Outcome
from cran_desktop.rules.interface.apply_effects import EffectHooks
from cran_desktop.rules.interface.gear_hooks import GearHooks
from cran_desktop.rules.interface.ground_hooks import GroundHooks
from cran_desktop.rules.interface.health import DamageTotal, HitLocation, Vitals, Wings
from cran_desktop.rules.interface.key_numbers import KeyNumber
from cran_desktop.rules.interface.making_hooks import MakingHooks
from cran_desktop.rules.interface.planning_hooks import PlanningHooks
from cran_desktop.rules.interface.simulation_hooks import SimulationHooks
from cran_desktop.rules.interface.turn import Command, Fighter, Harm, Plan
from cran_desktop.rules.interface.use_hooks import UseHooks
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.impact import Hurts
from cran_desktop.rules.model.records import Entry, kind_of
from cran_desktop.rules.model.sheet import Problem, S


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSystem(Generic[S]):
    """A rule system, as the functions and types that shared code calls. `S` is its kind of sheet.

    The defaults suit a system that lacks the thing. `tests/toy/` is a whole small system, to copy from.
    """

    key: str
    title: str
    author: str
    sheet_type: type[S]
    entry_types: tuple[type[Entry], ...] = ()
    built_in: tuple[Entry, ...] = ()  # Those that its code names. They join the starter's `built_in/`.
    stats: tuple[str, ...] = ()  # What a Modifier can change.
    # Those in play, as the campaign calls them.
    stat_names: Callable[[Campaign], dict[str, str]] = lambda campaign: {}
    advice: Callable[[Campaign, Entry], str] = lambda campaign, entry: ""  # For the GM who is editing it.
    results: tuple[str, ...] = ("miss", "hit")  # Of an attack, from worst to best.
    round_seconds: float | None = None

    # Sheets
    problems: Callable[[Campaign, S], list[Problem]] = lambda campaign, sheet: []
    summary: Callable[[Campaign, S], str]
    key_numbers: Callable[[Campaign, S], dict[str, KeyNumber]]  # By ids that are never shown.
    # Those that a change to the campaign can move, to show what it does.
    all_numbers: Callable[[Campaign, S], dict[str, str]] = lambda campaign, sheet: {}
    # Forms for the few numbers of a quick foe and of an object; `from_quick` makes a sheet of either.
    quick_foe: type[Checked]
    quick_object: type[Checked] | None = None
    object_entry: type[Entry] | None = None  # The campaign's ready objects, which `from_quick` also takes.
    from_quick: Callable[[Any, str], S]
    making: MakingHooks[S] | None = None  # Without these, every new character is blank.
    planning: PlanningHooks[S] | None = None  # Without these, there are no wish lists.

    # Fights
    turn_rank: Callable[[Campaign, S], tuple[int, int]]  # The higher acts first.
    vitals: Callable[[Campaign, Fighter[S]], Vitals]
    facts: Callable[[Campaign, Fighter[S]], list[tuple[str, str]]] = lambda campaign, fighter: []
    # The first is the usual place. With none, damage is dealt to the whole.
    hit_locations: Callable[[Campaign, S], list[HitLocation]] = lambda campaign, sheet: []
    # Of the weapon in hand, with all that adds to it, as "1d6+5".
    usual_damage: Callable[[Campaign, S], str] = lambda campaign, sheet: ""
    wings: Callable[[Campaign, S], Wings] = lambda campaign, sheet: "none"
    lasting_situations: Callable[[Campaign], tuple[Option, ...]] = lambda campaign: ()
    begin_turn: Callable[[Fighter[S]], Fighter[S]] = lambda fighter: fighter
    # What suits someone better than their weapon, the best first. The commands have no target.
    openings: Callable[[Campaign, S], list[Command]] = lambda campaign, sheet: []
    declares_defences: bool = False  # Whether an attack asks the defender to choose.
    plan: Callable[[Context[S]], Plan]
    act: Callable[[Context[S]], Action[Outcome[S]]]
    effects: EffectHooks[S]
    uses: UseHooks[S] | None = None  # With these, `plan` and `act` go through `using_in_a_turn`.
    harm: Callable[[Campaign, Fighter[S], Harm], Action[Outcome[S]]]
    heal: Callable[[Campaign, Fighter[S], int, str], Outcome[S]]  # An amount, in one location or with "" all.
    set_state: Callable[[Campaign, S, str], S]  # The GM's word: "active", "unconscious" or "dead".
    # A sheet's wounds alone, and a sheet with others. A system whose reports have blows needs these, for corrections.
    hurts_of: Callable[[S], Hurts] = lambda sheet: Hurts()
    with_hurts: Callable[[S, Hurts], S] = lambda sheet, hurts: sheet
    after_fight: Callable[[S], S] = lambda sheet: sheet
    ground: GroundHooks = field(default_factory=GroundHooks)
    unharmed: Callable[[S], S]  # As before any fight.

    simulation: SimulationHooks[S] = field(default_factory=SimulationHooks)

    # Between fights
    rest: Callable[[Campaign, S, int, bool], Outcome[S]]  # Days, and whether under care.
    care_helps: bool = False
    gear: GearHooks[S] | None = None  # Without these, sheets have no items and fights no loot.
    # The body as a whole, then each place that has damage.
    damage_totals: Callable[[Campaign, S], list[DamageTotal]]

    def entry_type(self, kind: str) -> type[Entry] | None:
        """The type of the entries that are stored under that kind, or None if the system has none."""
        return next((entry_type for entry_type in self.entry_types if kind_of(entry_type) == kind), None)
