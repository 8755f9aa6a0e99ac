"""One open sheet, of any system."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, cast

from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_conditions import put_under
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import condition_named, has_begun, has_ended, without_condition
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import LogLine, say
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.sheet import S, Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.workspace import Workspace

UNDO_TYPING = {
    "name": message("undo.sheet.name", "renaming"),
    "description": message("undo.sheet.description", "{who}'s description"),
    "notes": message("undo.sheet.notes", "{who}'s notes"),
    "player": message("undo.sheet.player", "{who}'s player"),
    "threat": message("undo.sheet.threat", "{who}'s threat"),
}


class SheetModel(Generic[S]):
    """The open sheet, which the view-model of each of its cards reads and writes through.

    Each verb is one undo step. Set `id` to turn to another sheet.
    """

    def __init__(self, workspace: Workspace, sheet_id: str = "") -> None:
        self.workspace = workspace
        self.id = sheet_id
        self.page = ""  # The key of the tab that was chosen, which stays open from sheet to sheet.
        self.shows_gm_notes = False

    def turn_to(self, part: str) -> None:
        """Opens a tab by its key, or with "gm_notes" the GM's side of the notes."""
        self.shows_gm_notes = part == "gm_notes"
        self.page = "notes" if self.shows_gm_notes else part

    @property
    def sheet(self) -> S:
        return cast(S, self.workspace.get(Sheet, self.id))

    @property
    def campaign(self) -> Campaign:
        return self.workspace.campaign

    @property
    def is_gm(self) -> bool:
        return not self.campaign.info.for_player

    @property
    def place(self) -> ScreenLink:
        """Where an undo of a change to this sheet leads."""
        return ScreenLink("characters", self.id)

    def edit(
        self, name: Message, change: Callable[[S], S], *, log: Message | None = None, typing: str = ""
    ) -> None:
        """Stores a change to the sheet, if it is one.

        `name` follows "Undo ". `log` is a sentence for the log; `typing` names a field that is typed in.
        """
        sheet = change(self.sheet)
        if sheet != self.sheet:
            self._store(name, [sheet], (say(log),) if log else (), typing)

    def conclude(self, name: Message, outcome: Outcome[S]) -> None:
        """Stores what the rules made of this sheet and any that it acted on, with the lines that they wrote."""
        self._store(name, [fighter.sheet for fighter in outcome.fighters], outcome.lines)

    def _store(self, name: Message, sheets: list[S], lines: tuple[LogLine, ...], typing: str = "") -> None:
        with self.workspace.step(name, self.place, typing and f"{self.id} {typing}") as step:
            step.put(*sheets)
            # The players' screen shows the log, and what the GM does to a foe is not theirs to know.
            step.say(*lines, secret=not self.sheet.is_players)

    def set_field(self, field: str, value: Any) -> None:
        """Sets a field that is typed in: the name, description, player, notes or threat, or one of a system's own."""
        name = UNDO_TYPING.get(field) or message("undo.sheet.field", "{who}'s {field}", field=field)
        self.edit(
            name.filled(who=self.sheet.person), lambda one: replace(one, **{field: value}), typing=field
        )

    def add_condition(self, condition: Condition) -> None:
        report = put_under(self.workspace.campaign, Fighter(self.sheet), condition)
        if report.subject.sheet == self.sheet:
            return
        begins = has_begun(self.sheet, condition)
        self.conclude(
            message("undo.sheet.add", "adding {what}", what=condition.named()), report.outcome(begins)
        )

    def remove_condition(self, name: str) -> None:
        condition = condition_named(self.sheet, name)
        if condition:
            self.edit(
                message("undo.sheet.end_condition", "ending {condition}", condition=condition.named()),
                lambda one: without_condition(one, name),
                log=has_ended(self.sheet, condition),
            )

    @property
    def picture(self) -> bytes | None:
        portrait = self.workspace.find(Portrait, self.sheet.portrait)
        return b64decode(portrait.image) if portrait else None

    def set_picture(self, picture: bytes | None) -> None:
        """Sets or removes the portrait.

        The old one stays in the library, since duplicates and copies in fights may share it.
        """
        portraits = [Portrait(id=new_id(), image=b64encode(picture).decode())] if picture else []
        name = message("undo.sheet.portrait", "{who}'s portrait", who=self.sheet.person)
        with self.workspace.step(name, self.place) as step:
            step.put(*portraits, replace(self.sheet, portrait=portraits[0].id if portraits else ""))
