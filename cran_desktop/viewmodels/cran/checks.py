"""CRAN's rolls outside a fight, and its awards."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.core.engine import automatic_answer, result_of
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import Spell, Task
from cran_desktop.rules.cran.session import checks, experience
from cran_desktop.rules.cran.session.checks import Check, CheckPreview, SpellCheck
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.storage.history import ScreenLink, UndoStep
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.session.evening import SCREEN, combatants, record, why_secret
from cran_desktop.viewmodels.shared.prompt_state import PromptState
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.workspace import Workspace

AWARDS = "experience"


class CranChecks(QObject):
    """One check at a time: who might try it, the roll under way, and how those who have tried came out."""

    rolled = Signal()

    def __init__(self, workspace: Workspace, tool: str) -> None:
        super().__init__()
        self.workspace = workspace
        self._tool = tool
        self.check: Check | None = None
        self.secret = False
        self._rolling: tuple[object, Rolling] | None = None
        self._outcomes: list[tuple[UndoStep, str, Outcome[Character]]] = []
        workspace.changed.connect(self._forget_undone)

    def turn_to(self, check: Check | None) -> None:
        if not (check and self.check and check.name == self.check.name):
            self._outcomes = []
        self.check = check
        self._forget_undone()

    def foes(self) -> list[Character]:
        """Those in a fight, and then the campaign's list."""
        fighting = [one.id for one in combatants(self.workspace)]
        copies = [one for one in self.workspace.find_all(Character, fighting) if one.role == "copy"]
        return [*copies, *self.workspace.sheets("foe")]

    def prospect(self, character: Character) -> CheckPreview:
        return self.check.preview(self.workspace.campaign, character) if self.check else CheckPreview()

    def why_secret(self, character: Character) -> str:
        subject = self.check.subject if isinstance(self.check, SpellCheck) else None
        return why_secret(self.workspace, [character], [subject] if subject else [])

    @property
    def outcomes(self) -> dict[str, Outcome[Character]]:
        """Each one's latest, by id."""
        return {who: outcome for _, who, outcome in self._outcomes}

    @property
    def latest(self) -> list[Outcome[Character]]:
        """Those of the last roll: one, or the whole party's."""
        return [outcome for step, _, outcome in self._outcomes if step == self._outcomes[-1][0]]

    def _forget_undone(self) -> None:
        done = self.workspace.history.to_undo
        self._outcomes = [one for one in self._outcomes if done and one[0].number <= done.number]

    def rolling(self, character: Character) -> Rolling | None:
        """The roll for this character as they now are. Dice already typed for the same roll still count."""
        check = self.check
        campaign = self.workspace.campaign
        if check is None or self.prospect(character).target is None:
            return None
        subject = check.subject if isinstance(check, SpellCheck) else None
        same = (check.name, check.modifier, character.id, subject and subject.id)
        start = partial(check.action, campaign, character)
        rolling = Rolling(
            start, lambda outcome: self._store({character.id: outcome}, character), self.workspace.random
        )
        if self._rolling and self._rolling[0] == same:
            resumed = PromptState(start, self._rolling[1].asking.given)
            rolling.asking = resumed if resumed.progress.prompt else rolling.asking
        self._rolling = (same, rolling)
        return rolling

    def roll_for_all(self, characters: list[Character]) -> None:
        """The app rolls for each who can try, as one step."""
        check = self.check
        campaign = self.workspace.campaign
        able = [one for one in characters if self.prospect(one).target]
        roll = partial(automatic_answer, random=self.workspace.random)
        if check and able:
            results = {one.id: result_of(check.action(campaign, one), roll) for one in able}
            self._store(results, *able)

    def _store(self, outcomes: Mapping[str, Outcome[Character]], *characters: Character) -> None:
        assert self.check
        whose = f"{characters[0].name}'s" if len(characters) == 1 else "everyone's"
        secret = self.secret or any(map(self.why_secret, characters))
        record(self.workspace, f"{whose} roll for {self.check.name}", self._tool, outcomes.values(), secret)
        self._rolling = None
        if step := self.workspace.history.to_undo:
            self._outcomes += [(step, who, outcome) for who, outcome in outcomes.items()]
        self.rolled.emit()


def keep_task(workspace: Workspace, task: Task, tool: str) -> None:
    with workspace.step(f"keeping {task.name}", ScreenLink(SCREEN, tool)) as step:
        step.put(task)


def improvise(workspace: Workspace, spell: Spell, place: ScreenLink) -> None:
    """It is stored, since a casting may outlast this run of the app, but not offered again unless it is kept."""
    with workspace.step(f"improvising {spell.name}", place) as step:
        step.put(spell)


def keep_spell(workspace: Workspace, spell: Spell, inventor: str, place: ScreenLink) -> None:
    with workspace.step(f"keeping {spell.name}", place) as step:
        step.put(*checks.keep_improvised(workspace.campaign, spell, workspace.find(Character, inventor)))


def grant_awards(workspace: Workspace, ratings: Mapping[str, int]) -> None:
    rated = workspace.find_all(Character, ratings)
    campaign = workspace.campaign
    granted = [experience.award(campaign, one, ratings[one.id], new_stamp()) for one in rated]
    record(workspace, "the evening's awards", AWARDS, granted)
