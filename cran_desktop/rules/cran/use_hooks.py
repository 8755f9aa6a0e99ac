"""How a CRAN turn goes on a thing or a task: either takes a Ready."""

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.cran.character import tasks
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.cran.entries import Task
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.use_hooks import Trial, UseHooks
from cran_desktop.rules.model.campaign import Campaign


def _ready(campaign: Campaign) -> str:
    return next((one.id for one in campaign.offered(Manoeuvre) if one.action == "ready"), "ready")


def _trial(campaign: Campaign, character: Character, task_id: str, modifier: int) -> Trial | None:
    task = campaign.find(Task, task_id)
    if task is None:
        return None
    best = tasks.best_attempt(campaign, character, task, modifier)
    obstacle = f"{task.name} {best.obstacle}." if best.obstacle else ""
    return Trial(task.id, task.named("a task"), task.effects, best.target, best.chance, obstacle)


def _attempt(
    campaign: Campaign, character: Character, task_id: str, modifier: int
) -> Action[Outcome[Character]]:
    return tasks.try_task(campaign, character, campaign.get(Task, task_id), modifier)


USE_HOOKS = UseHooks(
    effects=EFFECT_HOOKS,
    manoeuvre=_ready,
    is_hurt=lambda character: bool(character.wounds.general or character.wounds.injuries),
    trial_noun="task",
    trial_keys=lambda campaign, character: [one.id for one in campaign.offered(Task)],
    trial=_trial,
    attempt=_attempt,
)
