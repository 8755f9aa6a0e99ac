"""The campaign's tasks, with the character's chance at each."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import tasks
from cran_desktop.rules.cran.entries import Task
from cran_desktop.viewmodels.characters.states import Listing
from cran_desktop.viewmodels.cran.sheet import chances
from cran_desktop.viewmodels.cran.sheet.model import AskRolls, RollingPart
from cran_desktop.viewmodels.files.replies import AWAITING_PACK
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.shared.rows import Row


@dataclass(frozen=True)
class TaskState:
    """What is shown of the chosen task."""

    explanation: str
    why_not_roll: str


NO_TASK = TaskState("", "Choose a task first.")


@dataclass(frozen=True)
class TasksState:
    """The Tasks page: every task with the best skill for it, the likeliest first."""

    tasks: Listing[TaskState]
    empty_text: str


class Tasks(RollingPart):
    """The Tasks page."""

    def state(self) -> TasksState:
        attempts = [(task, self._best(task)) for task in self.campaign.offered(Task)]
        attempts.sort(key=lambda pair: -pair[1].chance)
        cure = AWAITING_PACK if self.campaign.info.awaits_pack else "The GM adds them on the Campaign screen."
        listing = Listing.of(self._listed(task, best) for task, best in attempts)
        return TasksState(listing, f"No tasks to show. {cure}")

    def _best(self, task: Task) -> tasks.Attempt:
        return tasks.best_attempt(self.campaign, self.sheet, task)

    def _listed(self, task: Task, best: tasks.Attempt) -> tuple[Row, TaskState]:
        skill = self.campaign.name_of(best.approach.skill) or "untrained"
        explanation = chances.explained(best)
        row = Row(
            task.id,
            (
                task.name,
                skill if best.target else best.obstacle,
                *chances.target_and_chance(best, self.shows_odds),
            ),
            tips={2: explanation, 3: explanation},
            tones={1: "muted"},
            muted=not best.target,
            words=(task.name, skill),
        )
        return row, TaskState(explanation, chances.why_not(best))

    def menu(self, skill_id: str, ask: AskRolls) -> list[MenuItem]:
        """A command for each task that the skill can be used for."""

        def item(task: Task) -> MenuItem:
            line = chances.menu_item(task.name, self._best(task), self.shows_odds)
            return replace(line, run=lambda: ask(self.roll(task.id)))

        offered = self.campaign.offered(Task)
        return [item(task) for task in offered if any(one.skill == skill_id for one in task.approaches)]

    def roll(self, task_id: str) -> Rolling:
        task = self.campaign.get(Task, task_id)
        name = message("undo.cran.sheet.task", "trying {task}", task=task.named())
        return self.model.rolling(name, lambda: tasks.try_task(self.campaign, self.sheet, task), task)
