"""Finishing and reopening creation, and the GM's rulings."""

from dataclasses import dataclass
from functools import partial

from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import creation, legality, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import healing
from cran_desktop.rules.interface.report import gm_rules_state
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import ButtonState
from cran_desktop.viewmodels.characters.steps import SHEET
from cran_desktop.viewmodels.d100.creation.steps import Steps
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.shared.menu_items import MenuItem

RULINGS = {"active": "Back on their feet", "unconscious": "Knock out", "dead": "Declare dead"}
OBJECT_RULINGS = {"active": "Working again", "dead": "Declare broken"}


@dataclass(frozen=True)
class HeaderState:
    """The d100 system's own buttons in the header.

    Finish is lit only on the last step, so that a newcomer does not finish before seeing the careers.
    """

    finish: ButtonState
    finish_is_lit: bool
    can_contest: bool
    can_award: bool
    can_edit: bool


class Header(SheetPart[Character]):
    """The header's buttons and the GM's menu."""

    def __init__(self, steps: Steps) -> None:
        super().__init__(steps.model)
        self._steps = steps

    def state(self) -> HeaderState:
        sheet = self.sheet
        creating = creation.being_created(sheet)
        problems = legality.problems(self.campaign, sheet) if creating else []
        why_not_finish = "\n".join(one.text for one in problems if not one.warning)
        return HeaderState(
            finish=ButtonState("Finish creation", why_not_finish, creating),
            finish_is_lit=self._steps.step == SHEET,
            can_contest=not creating and not sheet.is_object,
            can_award=not creating and sheet.role == "party" and self.model.is_gm,
            can_edit=self.model.is_gm,
        )

    def finish(self) -> str:
        """Finishes creation, and returns what to tell the user."""
        who = self.sheet.person
        left = legality.points_left(self.campaign, self.sheet)
        self.model.edit(
            message("undo.d100.sheet.finish", "finishing {who}", who=who),
            lambda one: creation.finish(self.campaign, one, new_stamp()),
            log=message("d100.created", "{who} is ready to play.", who=who),
        )
        return self._steps.ready_to_play(counted(left, "point") if left else "")

    def rulings(self) -> list[MenuItem]:
        """The commands by which the GM has the last word."""
        sheet = self.sheet
        now = stats.state(self.campaign, sheet)
        if now == "broken":
            now = "dead"
        texts = OBJECT_RULINGS if sheet.is_object else RULINGS
        commands = [
            MenuItem(
                text, partial(self.set_state, state), why_not="That is already so." if state == now else ""
            )
            for state, text in texts.items()
        ]
        if sheet.role == "party" and sheet.finished and sheet.scores is None:
            commands.append(MenuItem("Reopen creation", self.reopen))
        return commands

    def set_state(self, state: str) -> None:
        self.model.edit(
            message("undo.d100.sheet.ruling", "the GM's ruling"),
            lambda one: healing.set_state(self.campaign, one, state),
            log=gm_rules_state(self.sheet, state),
        )

    def reopen(self) -> None:
        self.model.edit(
            message("undo.d100.sheet.reopen", "reopening creation"),
            lambda one: creation.reopen(one, new_stamp()),
            log=message("d100.reopened", "The GM reopens the creation of {who}.", who=self.sheet.person),
        )
