"""The journal of game evenings, and what is written in it by hand: notes and loose dice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from cran_desktop.rules.combat.fight import Combatant, Fight
from cran_desktop.rules.core.dice import Throw, parse_dice
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.log import StoredLogLine, note, say
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenKey, ScreenLink
from cran_desktop.viewmodels.workspace import Workspace

SCREEN: ScreenKey = "session"


def combatants(workspace: Workspace) -> list[Combatant]:
    """Those of a fight that is running or paused."""
    under_way = [one.id for one in workspace.headings(Fight, "running", "paused")]
    return [one for fight in workspace.find_all(Fight, under_way) for one in fight.combatants]


def why_secret(workspace: Workspace, rolling: Sequence[Sheet], affected: Sequence[Sheet] = ()) -> str:
    """The reason why a roll is secret whatever the GM ticks, if there is one."""
    if rolling and all(one.role != "party" for one in rolling):
        return "A foe's roll is always secret."
    involved = {one.id for one in (*rolling, *affected)}
    if any(one.hidden and one.id in involved for one in combatants(workspace)):
        return "Someone hidden is in this roll."
    return ""


def record(
    workspace: Workspace, name: str, tool: str, outcomes: Iterable[Outcome[Any]], secret: bool = False
) -> None:
    """Stores outcomes as one step. A foe of the campaign's list is only a pattern, so nothing lasts on it."""
    with workspace.step(name, ScreenLink(SCREEN, tool)) as step:
        for outcome in outcomes:
            step.put(*(one.sheet for one in outcome.fighters if one.sheet.role != "foe"))
            step.say(*outcome.lines, secret=secret)


class Evening:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    def number(self) -> int:
        return self.workspace.campaign.info.evening

    def begin_next(self) -> None:
        with self.workspace.step(f"beginning evening {self.number + 1}", ScreenLink(SCREEN)) as step:
            step.put(replace(self.workspace.campaign.info, evening=self.number + 1))

    def add_note(self, text: str, secret: bool) -> None:
        with self.workspace.step("a note", ScreenLink(SCREEN)) as step:
            step.say(note(text), secret=secret)

    def throw(self, expression: str, secret: bool) -> Throw:
        dice = parse_dice(expression)
        if not dice.groups:
            raise Refusal(f"“{expression}” has no dice in it: write something like 2d6+1.")
        thrown = dice.throw(self.workspace.random)
        with self.workspace.step(f"rolling {dice}", ScreenLink(SCREEN)) as step:
            told = message("dice.thrown", "{dice} rolls {total}.", dice=str(dice), total=thrown.total)
            faces = message("dice.faces", "dice {faces}", faces=str(thrown))
            step.say(say(told, arithmetic=[faces]), secret=secret)
        return thrown

    def heading_of(self, written: StoredLogLine) -> str:
        if not written.fight:
            return "At the table"
        fight = self.workspace.find(Fight, written.fight)
        name = fight.name if fight else "A fight"
        return f"{name} · round {written.round}" if written.round else name
