"""One side of a d100 roll or contest: who rolls, on what, and in which circumstances."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.d100.character import ratings, skills
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.session.checks import NEEDS, Circumstances
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.d100 import abilities
from cran_desktop.viewmodels.shared.roller import combatants
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace

TYPED = "typed rating"  # In place of a sheet's id.


@dataclass(frozen=True)
class SideState:
    """The choices of one side. `rating` is the character's in the ability, and None if nobody is chosen."""

    who: Selection
    is_typed: bool
    typed_rating: int
    ability_name: str
    rating: Sum | None
    at_hand: frozenset[str]
    is_normal: bool
    normal_bonus: int
    modifier: int


class SideModel(QObject):
    """A character, one of their ratings and the circumstances. With `or_typed`, a bare number can stand in."""

    changed = Signal()

    def __init__(self, workspace: Workspace, or_typed: bool = False) -> None:
        super().__init__()
        self._workspace = workspace
        self._or_typed = or_typed
        self._who = ""
        self.ability: Ability = "Perception"
        self.typed_rating = 50
        self.circumstances = Circumstances()

    def state(self) -> SideState:
        campaign = self._workspace.campaign
        who = self._people()
        character = self._workspace.find(Character, who.chosen)
        return SideState(
            who=who,
            is_typed=who.chosen == TYPED,
            typed_rating=self.typed_rating,
            ability_name=ratings.name_of(campaign, self.ability),
            rating=ratings.rating(campaign, character, self.ability) if character else None,
            at_hand=self.circumstances.at_hand,
            is_normal=not self.circumstances.lacking,
            normal_bonus=campaign.number("normal_circumstances"),
            modifier=self.circumstances.modifier,
        )

    @property
    def who(self) -> str:
        """The chosen sheet's id, or TYPED. The first on the list stands in for one who has gone."""
        if self._who != TYPED and not self._workspace.find(Character, self._who):
            self._who = self._people().chosen
        return self._who

    def character(self) -> Character:
        """Whoever rolls. Raises Refusal if there is nobody who can."""
        if not self.who:
            raise Refusal("There is nobody to roll yet. Make a character on the Characters screen.")
        character = self._workspace.get(Character, self.who)
        if character.is_object:
            raise Refusal(f"{character.name} is an object, and makes no rolls.")
        return character

    def offered_abilities(self) -> list[abilities.Rated]:
        """The character's skills and characteristics. Raises Refusal as `character` does."""
        return abilities.everything(self._workspace.campaign, self.character())

    def combat_warning(self) -> str:
        """A warning against normal circumstances in a fight. Whether the roll is part of it is for the GM to say."""
        if self.circumstances.lacking:
            return ""
        running = self._workspace.find_all(
            Fight, [one.id for one in self._workspace.headings(Fight, "running")]
        )
        if any(one.id == self.who for fight in running for one in fight.combatants):
            return f"{self.character().name} is in a fight, and circumstances in combat are never normal."
        return ""

    def choose_who(self, sheet_id: str) -> None:
        self._who = sheet_id
        self.changed.emit()

    def choose_ability(self, ability: Ability) -> None:
        """A speciality that the character already has is taken in its known spelling."""
        character = self._workspace.find(Character, self.who)
        if character and isinstance(ability, tuple):
            ability = (ability[0], skills.known_spelling(self._workspace.campaign, character, *ability))
        self.ability = ability
        self.changed.emit()

    def set_typed_rating(self, rating: int) -> None:
        self.typed_rating = rating
        self.changed.emit()

    def set_normal(self, normal: bool) -> None:
        """Puts all four needs at hand, or none."""
        self._set_at_hand(NEEDS if normal else ())

    def toggle_need(self, need: str) -> None:
        self._set_at_hand(self.circumstances.at_hand ^ {need})

    def set_modifier(self, modifier: int) -> None:
        self.circumstances = replace(self.circumstances, modifier=modifier)
        self.changed.emit()

    def _set_at_hand(self, needs: Iterable[str]) -> None:
        self.circumstances = replace(self.circumstances, at_hand=frozenset(needs))
        self.changed.emit()

    def _people(self) -> Selection:
        """The party, the foes in a fight under way, and the campaign's. Whoever is chosen is listed in any case."""
        workspace = self._workspace
        names = {TYPED: "A typed rating"} if self._or_typed else {}
        names |= {one.id: one.name for one in workspace.headings(Sheet, "party")}
        fighting = workspace.find_all(Sheet, [one.id for one in combatants(workspace) if one.id not in names])
        names |= {one.id: f"{one.name} (in a fight)" for one in fighting if not one.is_object}
        if not workspace.campaign.info.for_player:
            names |= {one.id: f"{one.name} (foe)" for one in workspace.headings(Sheet, "foe")}
        if self._who not in names and (sheet := workspace.find(Sheet, self._who)):
            names[sheet.id] = f"{sheet.name} (in a fight)"
        return Selection.of(names.items(), self._who)
