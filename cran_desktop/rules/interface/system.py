"""What the shared screens need from a rule system."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic

from cran_desktop.rules.core.engine import Action, Option
from cran_desktop.rules.interface.action import Context, Outcome
from cran_desktop.rules.interface.apply_effects import EffectHooks
from cran_desktop.rules.interface.ground_hooks import GroundHooks
from cran_desktop.rules.interface.health import DamageTotal, HitLocation, Vitals
from cran_desktop.rules.interface.key_numbers import KeyNumber
from cran_desktop.rules.interface.simulation_hooks import SimulationHooks
from cran_desktop.rules.interface.turn import Fighter, Harm, Plan
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.records import Entry, kind_of
from cran_desktop.rules.model.sheet import Belonging, Problem, S


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSystem(Generic[S]):
    """A rule system, as the functions and types that shared code calls. `S` is its kind of sheet."""

    key: str
    title: str
    author: str
    sheet_type: type[S]
    entry_types: tuple[type[Entry], ...]
    stats: tuple[str, ...]  # What a Modifier can change.
    stat_names: Callable[[Campaign], dict[str, str]]  # Those in play, as the campaign calls them.
    advice: Callable[[Campaign, Entry], str]  # For the GM who is editing it; mostly empty.
    results: tuple[str, ...]  # Of an attack, from worst to best.
    round_seconds: float | None

    # Sheets
    problems: Callable[[Campaign, S], list[Problem]]
    summary: Callable[[Campaign, S], str]
    key_numbers: Callable[[Campaign, S], dict[str, KeyNumber]]  # By ids that are never shown.
    all_numbers: Callable[[Campaign, S], dict[str, str]]  # To show what a change to the campaign does.
    # Forms for the few numbers of a quick foe and of an object; `from_quick` makes a sheet of either.
    quick_foe: type[Checked]
    quick_object: type[Checked]
    from_quick: Callable[[Any, str], S]

    # Fights
    turn_rank: Callable[[Campaign, S], tuple[int, int]]  # The higher acts first.
    vitals: Callable[[Campaign, Fighter[S]], Vitals]
    facts: Callable[[Campaign, Fighter[S]], list[tuple[str, str]]]
    # The first is the usual place. With none, damage is dealt to the whole.
    hit_locations: Callable[[Campaign, S], list[HitLocation]] = lambda campaign, sheet: []
    # Of the weapon in hand, with all that adds to it, as "1d6+5".
    usual_damage: Callable[[Campaign, S], str] = lambda campaign, sheet: ""
    lasting_situations: Callable[[Campaign], tuple[Option, ...]]
    begin_turn: Callable[[Fighter[S]], Fighter[S]]
    plan: Callable[[Context[S]], Plan]
    act: Callable[[Context[S]], Action[Outcome[S]]]
    effects: EffectHooks[S]
    harm: Callable[[Campaign, Fighter[S], Harm], Action[Outcome[S]]]
    heal: Callable[[Campaign, Fighter[S], int, str], Outcome[S]]  # An amount, in one location or with "" all.
    set_state: Callable[[Campaign, S, str], S]  # The GM's word: "active", "unconscious" or "dead".
    after_fight: Callable[[S], S]
    ground: GroundHooks = field(default_factory=GroundHooks)
    unharmed: Callable[[S], S]  # As before any fight.

    simulation: SimulationHooks[S]

    # Between fights
    rest: Callable[[Campaign, S, int, bool], Outcome[S]]  # Days, and whether under care.
    care_helps: bool = False
    belongings: Callable[[Campaign, S], list[Belonging]]
    with_loot: Callable[[S, S, str, str], S]  # The taker with another's item, stowed, under a new id.
    damage_totals: Callable[
        [Campaign, S], list[DamageTotal]
    ]  # The body as a whole, then each place that has damage.

    def entry_type(self, kind: str) -> type[Entry] | None:
        """The type of the entries that are stored under that kind, or None if the system has none."""
        return next((entry_type for entry_type in self.entry_types if kind_of(entry_type) == kind), None)
