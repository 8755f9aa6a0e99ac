"""CRAN's Tasks tool: a task from the campaign's list, or one made up on the spot."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.cran.character.tasks import guideline
from cran_desktop.rules.cran.entries import Approach, Learnable, Task
from cran_desktop.rules.cran.session.checks import TaskCheck
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.viewmodels.cran.session.checks import CheckModel, ChosenCheck
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.shared.selection import Selection

_DIFFICULTIES = ("easy", "average", "hard")
_NATURES = (("physical", "Physical (AG)"), ("mental", "Mental (IQ)"))


@dataclass(frozen=True)
class TaskFormState:
    """The form of a made-up task. `training` says what its minimum level stands for."""

    name: str
    skill: Selection
    difficulty: Selection
    nature: Selection
    minimum: int
    why_no_minimum: str
    training: str


class TaskModel(CheckModel):
    """A check of a task. While `making_up`, the task is the form's and not the list's."""

    nothing_chosen = "Pick a task from the list, or make one up."
    making_up = False
    _name = ""
    _nature: Any = "physical"
    _approach = Approach(difficulty="average")

    def rows(self) -> tuple[Row, ...]:
        return _task_rows(self.workspace.campaign)

    def chosen(self) -> ChosenCheck | None:
        campaign = self.workspace.campaign
        task = self._made_up() if self.making_up else campaign.find(Task, self.key)
        if task is None:
            return None
        approaches = ", ".join(_described(campaign, one) for one in task.approaches or [Approach()])
        description = f"{task.nature.capitalize()}: {approaches}\n{task.description}".strip()
        return ChosenCheck(TaskCheck(task, self.modifier), description, task)

    def form_state(self) -> TaskFormState:
        campaign = self.workspace.campaign
        [approach] = self._made_up().approaches
        difficulties = [
            (key, f"{key.capitalize()} ({campaign.number(f'task_{key}')})") for key in _DIFFICULTIES
        ]
        return TaskFormState(
            name=self._name,
            skill=Selection(_skill_options(campaign), approach.skill),
            difficulty=Selection.of(difficulties, approach.difficulty),
            nature=Selection(_NATURES, self._nature),
            minimum=approach.minimum,
            why_no_minimum="" if approach.skill else "Choose the skill that the level is in.",
            training=guideline(approach.minimum),
        )

    def open_form(self, searched: str = "") -> None:
        """Turns to the form. What was `searched` for in vain becomes the task's name."""
        if not self.key:
            self._name = searched
        self.making_up = True
        self.start_afresh()

    def close_form(self) -> None:
        self.making_up = False
        self.start_afresh()

    def set_name(self, name: str) -> None:
        self._name = name
        self.start_afresh()

    def choose_nature(self, nature: str) -> None:
        self._nature = nature
        self.start_afresh()

    def choose_skill(self, skill: str) -> None:
        self._change_approach(skill=skill, minimum=self._approach.minimum if skill else 0)

    def choose_difficulty(self, difficulty: str) -> None:
        self._change_approach(difficulty=difficulty)

    def set_minimum(self, level: int) -> None:
        self._change_approach(minimum=level)

    def keep_made_up(self) -> Task:
        """Adds the form's task to the campaign, and turns to it in the list. Raises Refusal if it has no name."""
        if not self._name.strip():
            raise Refusal("Give the task a name, so that it can be found again.")
        task = replace(self._made_up(), id=new_id())
        name = message("undo.cran.keep_task", "keeping {task}", task=task.named())
        with self.workspace.step(name, self.place) as step:
            step.put(task)
        self._name = ""
        self.making_up = False
        self.choose(task.id)
        return task

    def _change_approach(self, **changes: Any) -> None:
        self._approach = replace(self._approach, **changes)
        self.start_afresh()

    def _made_up(self) -> Task:
        approach = self._approach
        skill = self.workspace.campaign.find(Learnable, approach.skill)
        if not (skill and skill.offered):
            approach = replace(approach, skill="", minimum=0)
        name = self._name.strip() or "A made-up task"
        return Task(id="made up", name=name, nature=self._nature, approaches=(approach,))


@lru_cache(maxsize=1)
def _task_rows(campaign: Campaign) -> tuple[Row, ...]:
    """Each task is found by its name, its description and the skills that it uses."""
    rows = []
    for task in campaign.offered(Task):
        skills = [campaign.name_of(approach.skill) for approach in task.approaches]
        rows.append(Row(task.id, (task.name,), words=(task.name, task.description, *skills)))
    return tuple(rows)


@lru_cache(maxsize=1)
def _skill_options(campaign: Campaign) -> tuple[tuple[str, str], ...]:
    skills = sorted(campaign.offered(Learnable), key=lambda one: sort_key(one.name))
    return (("", "None needed"), *((one.id, one.name) for one in skills))


def _described(campaign: Campaign, approach: Approach) -> str:
    level = f" {approach.minimum}+" if approach.minimum else ""
    return f"{campaign.name_of(approach.skill) or 'anyone'}{level} ({approach.difficulty})"
