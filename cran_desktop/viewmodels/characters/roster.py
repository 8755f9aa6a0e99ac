"""The list of the party and the foes."""

from dataclasses import replace

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from cran_desktop.rules.core.formatting import counted, plain
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.core.text import free_name, matches
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.sheet import PLAYERS_ROLES, Role, Sheet
from cran_desktop.storage.history import ScreenKey, ScreenLink
from cran_desktop.storage.records import Heading
from cran_desktop.viewmodels.characters import companions
from cran_desktop.viewmodels.characters.gear.hoards import stash_of
from cran_desktop.viewmodels.characters.gear.part import dealer_of
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.workspace import Workspace

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
SECTIONS: dict[Role, str] = {"party": "Party", "companion": "Companions", "stash": "Shared", "foe": "Foes"}
NEW_NAMES: dict[Role, str] = {"party": "New character", "foe": "New foe"}
UNDO_CREATING: dict[Role, Message] = {
    "party": message("undo.roster.new_character", "adding a character"),
    "foe": message("undo.roster.new_foe", "adding a foe"),
}
UNDO_MOVING: dict[Role, Message] = {
    "party": message("undo.roster.to_party", "moving {who} to the party"),
    "foe": message("undo.roster.to_foes", "moving {who} to the foes"),
}


class Roster(QAbstractListModel):
    """The party and the foes as a list, with the verbs that add, move and delete sheets.

    Rows are headings, and one with no id titles a section. A sheet is loaded only when its row is drawn.
    Undoing one of its steps shows `screen`.
    """

    def __init__(self, workspace: Workspace, screen: ScreenKey = "characters") -> None:
        super().__init__()
        self.workspace = workspace
        self._screen = screen
        self.rows: list[Heading] = []
        self.section_rows: list[int] = []
        self._numbers: dict[str, int] = {}
        self._listed: list[Heading] | None = None
        self._query = ""

    @property
    def roles(self) -> tuple[Role, ...]:
        """The roles that are listed. A player's copy has no stash and no foes."""
        return PLAYERS_ROLES if self.workspace.campaign.info.for_player else (*PLAYERS_ROLES, "stash", "foe")

    @property
    def everyone(self) -> list[Heading]:
        return self.workspace.headings(Sheet, *self.roles)

    def refresh(self, query: str) -> None:
        """Lists those whose names match, then those whose descriptions do. It waits for a new name or query."""
        if self.everyone is self._listed and query == self._query:
            return
        self._listed = self.everyone
        self._query = query
        found = [one for one in self._listed if matches(query, one.name)] if query else self._listed
        self.beginResetModel()
        self.rows = []
        self.section_rows = []
        for role in self.roles:
            if members := [one for one in found if one.group == role]:
                self.section_rows.append(len(self.rows))
                self.rows += [Heading("", SECTIONS[role], role), *members]
        described = self.workspace.described_as(query) - {one.id for one in found} if query else set()
        if members := [one for one in self._listed if one.id in described]:
            self.section_rows.append(len(self.rows))
            self.rows += [Heading("", "By description", ""), *members]
        self._numbers = {one.id: number for number, one in enumerate(self.rows) if one.id}
        self.endResetModel()

    def number_of(self, sheet_id: str) -> int:
        """The sheet's row, or -1."""
        return self._numbers.get(sheet_id, -1)

    def nearest(self, number: int) -> str:
        """The sheet in that row or the next below it, else the last; "" if none is listed."""
        first = max(0, number)
        candidates = [*self.rows[first : first + 2], *self.rows[-1:]]
        return next((one.id for one in candidates if one.id), "")

    def summary(self, sheet_id: str) -> str:
        """The line under a name. For someone who is hurt it begins with their health."""
        sheet = self.workspace.find(Sheet, sheet_id)
        if sheet is None:
            return "Cannot be read"
        if sheet.role == "stash":
            return f"{counted(len(sheet.items), 'thing')} · money {plain(sheet.money)}"
        summary = self.workspace.system.summary(self.workspace.campaign, sheet)
        vitals = self.workspace.system.vitals(self.workspace.campaign, Fighter(sheet))
        if vitals.damage:
            summary = f"{vitals.health} · {summary}"
        owner = companions.owner_of(self.workspace, sheet)
        return f"With {owner.name} · {summary}" if owner else summary

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) if self.rows[index.row()].id else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        heading = self.rows[index.row()]
        if role == Qt.ItemDataRole.AccessibleDescriptionRole and heading.id:
            return self.summary(heading.id)
        return heading.name if role == Qt.ItemDataRole.DisplayRole else None

    def create(self, role: Role) -> str:
        """Adds a blank sheet, and returns its id. A party member has the starting money."""
        sheet = self.workspace.system.sheet_type(
            id=new_id(), name=self._free_name(NEW_NAMES[role]), role=role
        )
        if role == "party" and self.workspace.system.gear:
            sheet = dealer_of(self.workspace).with_starting_money(sheet)
        return self._store(UNDO_CREATING[role], sheet)

    def add(self, made: Sheet) -> str:
        """Adds a character who was made from a template or at random, and returns their id."""
        return self._store(UNDO_CREATING["party"], replace(made, name=self._free_name(made.name)))

    def create_stash(self) -> str:
        """Lists the party's stash, which is otherwise not there until something is given to it. Returns its id."""
        return self._store(
            message("undo.roster.new_stash", "adding the party stash"), stash_of(self.workspace)
        )

    def create_quick(self, numbers: Checked) -> str:
        """Adds a foe or an object from its few numbers, and returns its id."""
        sheet = replace(self.workspace.system.from_quick(numbers, new_id()), role="foe")
        return self._store(message("undo.roster.add", "adding {who}", who=sheet.person), sheet)

    def duplicate(self, sheet_id: str) -> str:
        """Adds a duplicate, and returns its id. A foe's copy in a fight becomes a foe of the roster."""
        sheet = self.workspace.get(Sheet, sheet_id)
        if owner := companions.owner_of(self.workspace, sheet):
            return companions.add_companion(self.workspace, owner.id, sheet)
        role: Role = "party" if sheet.role == "party" else "foe"
        name = self._free_name(sheet.name)
        twin = replace(sheet, id=new_id(), name=name, role=role, retired=False, companions=())
        return self._store(message("undo.roster.duplicate", "duplicating {who}", who=sheet.person), twin)

    def move(self, sheet_id: str, role: Role) -> None:
        """Moves a sheet to the party or the foes. Companions go to the foes with their owner."""
        sheet = self.workspace.get(Sheet, sheet_id)
        name = UNDO_MOVING[role].filled(who=sheet.person)
        with self.workspace.step(name, ScreenLink(self._screen, sheet_id)) as step:
            companions.part_from_owner(self.workspace, step, sheet)
            moved = companions.with_their_companions(self.workspace, [sheet])
            step.put(*(replace(one, role=role, retired=False, companions=()) for one in moved))

    def delete(self, sheet_id: str) -> None:
        """Deletes a sheet, with its companions."""
        sheet = self.workspace.get(Sheet, sheet_id)
        name = message("undo.roster.delete", "deleting {who}", who=sheet.person)
        with self.workspace.step(name, ScreenLink(self._screen, sheet_id)) as step:
            companions.part_from_owner(self.workspace, step, sheet)
            step.delete(*companions.with_their_companions(self.workspace, [sheet]))

    def _store(self, name: Message, sheet: Sheet) -> str:
        with self.workspace.step(name, ScreenLink(self._screen, sheet.id)) as step:
            step.put(sheet)
        return sheet.id

    def _free_name(self, name: str) -> str:
        return free_name(name, {one.name for one in self.everyone})
