"""The steps of a game evening that no rule system has a part in: turning the page, notes and loose dice."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from cran_desktop.rules.core.dice import Throw, parse_dice
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.log import note, say
from cran_desktop.rules.model.writings import EveningNotes
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace

_PLACE = ScreenLink("session")


def store_outcomes(
    workspace: Workspace,
    undo_name: Message,
    place: ScreenLink,
    outcomes: Iterable[Outcome[Any]],
    secret: bool = False,
) -> None:
    """Stores the sheets and the lines of outcomes that took no dice, as one step."""
    with workspace.step(undo_name, place) as step:
        for outcome in outcomes:
            step.put(*(one.sheet for one in outcome.fighters))
            step.say(*outcome.lines, secret=secret)


class Evening:
    """The present game evening. Each verb is one undo step."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    def number(self) -> int:
        return self.workspace.campaign.info.evening

    def pages(self, chosen: int) -> Selection:
        """Every evening so far to choose from, the latest first, each with its title if it has one."""
        names = {one.id: one.name for one in self.workspace.headings(EveningNotes)}
        keys = map(str, range(self.number, 0, -1))
        return Selection.of(((key, names.get(key, f"Evening {key}")) for key in keys), str(chosen))

    def begin_next(self) -> None:
        number = self.number + 1
        name = message("undo.session.next_evening", "beginning evening {number}", number=number)
        with self.workspace.step(name, _PLACE) as step:
            step.put(replace(self.workspace.campaign.info, evening=number))

    def add_note(self, text: str, secret: bool) -> None:
        with self.workspace.step(message("undo.session.note", "a note"), _PLACE) as step:
            step.say(note(text), secret=secret)

    def throw(self, expression: str, secret: bool) -> Throw:
        """Rolls dice such as "2d6+1" into the journal. Raises Refusal if the expression is not dice."""
        dice = parse_dice(expression)
        if not dice.groups:
            raise Refusal(f"“{expression}” has no dice in it: write something like 2d6+1.")
        thrown = dice.throw(self.workspace.random)
        told = message("dice.thrown", "{dice} rolls {total}.", dice=str(dice), total=thrown.total)
        faces = message("dice.faces", "dice {faces}", faces=str(thrown))
        name = message("undo.session.dice", "rolling {dice}", dice=str(dice))
        with self.workspace.step(name, _PLACE) as step:
            step.say(say(told, arithmetic=[faces]), secret=secret)
        return thrown
