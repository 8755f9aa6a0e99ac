"""The Characters screen: who is listed, whose sheet is open, and adding and removing sheets."""

from dataclasses import dataclass
from functools import partial

from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.sheet import Role, Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters import companions
from cran_desktop.viewmodels.characters.gear.hoards import STASH
from cran_desktop.viewmodels.characters.new_character import NewCharacter
from cran_desktop.viewmodels.characters.new_companion import NewCompanion
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class CharactersState:
    """What the roster's card shows around its list. `sheet_id` is empty when there is no sheet to show."""

    sheet_id: str
    query: str
    nobody_matches: bool


class Characters:
    """The view-model of the Characters screen. The open sheet is remembered for the next start."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        self.workspace = workspace
        self.roster = Roster(workspace)
        self.new_character = NewCharacter(workspace)
        self.sheet_id = ""
        self._is_choosing = False
        self._preferences = preferences
        self._preference = f"character/{workspace.id}"
        self._query = ""
        self._wanted = preferences.get(self._preference, "")

    def refresh(self) -> None:
        """Lists the campaign as it is now. If the open sheet is gone, the one that took its row opens."""
        row_before = self.roster.number_of(self._wanted)
        self.roster.refresh(self._query)
        if not self.can_show(self._wanted):
            self._wanted = self.roster.nearest(row_before)
        shown_before = self.sheet_id
        self.sheet_id = self._wanted if self.can_show(self._wanted) else ""
        if self.sheet_id and self.sheet_id != shown_before:
            self._preferences.set(self._preference, self.sheet_id)

    def state(self) -> CharactersState:
        return CharactersState(
            "" if self.is_choosing else self.sheet_id, self._query, bool(self._query) and not self.roster.rows
        )

    def can_show(self, sheet_id: str) -> bool:
        """Whether the sheet exists, and is one that this copy of the campaign may see."""
        sheet = self.workspace.find(Sheet, sheet_id)
        return sheet is not None and sheet.role != "treasure" and (sheet.is_players or self.has_foes)

    @property
    def has_foes(self) -> bool:
        """Whether this copy of the campaign deals with foes, which a player's does not."""
        return "foe" in self.roster.roles

    def search(self, query: str) -> None:
        """Narrows the list. The open sheet stays open, listed or not."""
        self._query = query
        self.roster.refresh(query)

    @property
    def first_match(self) -> str:
        """The id of the first sheet that is listed."""
        return self.roster.nearest(0)

    def open(self, sheet_id: str) -> None:
        if self.can_show(sheet_id):
            self._wanted = sheet_id
            self._is_choosing = False
            self.refresh()

    def quick_forms(self) -> dict[str, type[Checked]]:
        """The forms that make a sheet from a few numbers, by title."""
        system = self.workspace.system
        forms = {"Quick foe": system.quick_foe, "Object": system.quick_object}
        return {title: form for title, form in forms.items() if form}

    @property
    def is_choosing(self) -> bool:
        """Whether the ways to start a character are shown in place of a sheet, as they are when there is none."""
        return (self._is_choosing or not self.sheet_id) and self.new_character.has_choice

    def set_choosing(self, is_choosing: bool) -> None:
        self._is_choosing = is_choosing

    def add(self, made: Sheet) -> None:
        self._open_new(self.roster.add(made))

    @property
    def can_make_template(self) -> bool:
        """Whether the open sheet is of someone, and this is a GM whose system has templates."""
        return (
            bool(self.workspace.system.making)
            and self.has_foes
            and not (self.shows_stash or self._sheet.is_object)
        )

    def create(self, role: Role) -> None:
        self._open_new(self.roster.create(role))

    @property
    def can_add_stash(self) -> bool:
        return bool(self.workspace.system.gear) and self.has_foes and not self.can_show(STASH)

    @property
    def shows_stash(self) -> bool:
        return self.sheet_id == STASH

    def create_stash(self) -> None:
        self._open_new(self.roster.create_stash())

    def create_quick(self, numbers: Checked) -> None:
        self._open_new(self.roster.create_quick(numbers))

    def new_companions(self) -> list[NewCompanion]:
        """The kinds of companion that the open sheet could get. Only a party member has any."""
        system = self.workspace.system
        kinds = [
            ("Mount or companion", system.quick_foe, False),
            ("Cart or vehicle", system.quick_object, True),
        ]
        return [
            NewCompanion(self.workspace, title, form, is_object)
            for title, form, is_object in kinds
            if form and self._sheet.role == "party"
        ]

    def create_companion(self, like: Sheet) -> None:
        self._add_companion(self.sheet_id, like)

    def _add_companion(self, owner_id: str, like: Sheet) -> None:
        companion_id = companions.add_companion(self.workspace, owner_id, like)
        self.search("")
        self.workspace.revealed.emit(ScreenLink("characters", companion_id))

    def duplicate(self) -> None:
        self._open_new(self.roster.duplicate(self.sheet_id))

    def _open_new(self, sheet_id: str) -> None:
        self._query = ""
        self.open(sheet_id)

    @property
    def _sheet(self) -> Sheet:
        return self.workspace.get(Sheet, self.sheet_id)

    @property
    def duplicate_text(self) -> str:
        return "Keep as a foe" if self._sheet.role == "copy" else "Duplicate"

    def moves(self) -> list[MenuItem]:
        """The commands that move the open sheet between the party, its companions and the foes."""
        sheet = self._sheet
        moves = []
        if sheet.role == "foe":
            moves.append(MenuItem("Move to the party", partial(self.roster.move, sheet.id, "party")))
        if sheet.is_players and self.has_foes:
            moves.append(MenuItem("Move to the foes", partial(self.roster.move, sheet.id, "foe")))
        if sheet.role in ("companion", "foe") and (
            owners := tuple(map(self._as_owner, self.workspace.sheets("party")))
        ):
            title = "Belongs to" if sheet.role == "companion" else "Give one as a companion to"
            moves.append(MenuItem(title, items=owners))
        return moves

    def _as_owner(self, member: Sheet) -> MenuItem:
        sheet = self._sheet
        if sheet.role != "companion":
            return MenuItem(member.name, partial(self._add_companion, member.id, sheet))
        hand_over = partial(companions.hand_over, self.workspace, sheet.id, member.id)
        return MenuItem(member.name, hand_over, ticked=sheet.id in member.companions)

    @property
    def why_not_delete(self) -> str:
        return "Remove it on the Fight screen." if self._sheet.role == "copy" else ""

    def delete(self) -> str:
        """Deletes the open sheet, and returns what to tell the user. One that is out of sight stays, in silence."""
        if self.is_choosing or self.roster.number_of(self.sheet_id) < 0:
            return ""
        name, *others = (one.name for one in companions.with_their_companions(self.workspace, [self._sheet]))
        self.roster.delete(self.sheet_id)
        if others:
            return f"{name} is deleted, with {', '.join(others)}. Undo brings the sheets back."
        return f"{name} is deleted. Undo brings the sheet back."
