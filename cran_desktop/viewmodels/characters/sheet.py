"""One open sheet, of any system."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, cast

from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import condition_named, has_ended, with_condition, without_condition
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import LogLine, say
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.sheet import S, Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.workspace import Workspace


class SheetModel(Generic[S]):
    """Each verb is one undo step. Set `id` to turn to another sheet."""

    def __init__(self, workspace: Workspace, sheet_id: str = "") -> None:
        self.workspace = workspace
        self.id = sheet_id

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
        return ScreenLink("characters", self.id)

    def edit(
        self, name: str, change: Callable[[S], S], *, log: Message | None = None, typing: str = ""
    ) -> None:
        """`name` follows "Undo ". `log` is a sentence for the log; `typing` names a field that is typed in."""
        sheet = change(self.sheet)
        if sheet != self.sheet:
            self._store(name, [sheet], (say(log),) if log else (), typing)

    def conclude(self, name: str, outcome: Outcome[S]) -> None:
        """Stores what the rules made of this sheet and any that it acted on, with the lines that they wrote."""
        self._store(name, [fighter.sheet for fighter in outcome.fighters], outcome.lines)

    def _store(self, name: str, sheets: list[S], lines: tuple[LogLine, ...], typing: str = "") -> None:
        with self.workspace.step(name, self.place, typing and f"{self.id} {typing}") as step:
            step.put(*sheets)
            # The players' screen shows the log, and what the GM does to a foe is not theirs to know.
            step.say(*lines, secret=self.sheet.role != "party")

    def set_field(self, field: str, value: Any) -> None:
        """The name, description, notes, money or threat."""
        name = "renaming" if field == "name" else f"{self.sheet.name}'s {field}"
        self.edit(name, lambda one: replace(one, **{field: value}), typing=field)

    def add_condition(self, condition: Condition) -> None:
        self.edit(
            f"adding {condition.name}",
            lambda one: with_condition(one, condition),
            log=message(
                "condition.begins",
                "{who} is under {condition} ({time}).",
                public="{who} is under {condition}.",
                who=self.sheet.person,
                condition=condition.named(),
                time=condition.remaining(self.id),
            ),
        )

    def remove_condition(self, name: str) -> None:
        condition = condition_named(self.sheet, name)
        log = has_ended(self.sheet, condition) if condition else None
        self.edit(f"ending {name}", lambda one: without_condition(one, name), log=log)

    @property
    def picture(self) -> bytes | None:
        portrait = self.workspace.find(Portrait, self.sheet.portrait)
        return b64decode(portrait.image) if portrait else None

    def set_picture(self, picture: bytes | None) -> None:
        """The old portrait stays in the library, since duplicates and copies in fights may share it."""
        portraits = [Portrait(id=new_id(), image=b64encode(picture).decode())] if picture else []
        with self.workspace.step(f"{self.sheet.name}'s portrait", self.place) as step:
            step.put(*portraits, replace(self.sheet, portrait=portraits[0].id if portraits else ""))
