"""What a CRAN character can use and try: gear that has effects, and tasks. In a fight either takes a Ready."""

from dataclasses import replace

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.cran.character import stats, tasks
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.cran.entries import Task
from cran_desktop.rules.cran.equipment import Gear
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.use_hooks import Trial, UsableThing, UseHooks
from cran_desktop.rules.model.campaign import Campaign


def _ready(campaign: Campaign) -> str:
    return next((one.id for one in campaign.offered(Manoeuvre) if one.action == "ready"), "ready")


def _things(campaign: Campaign, character: Character) -> list[UsableThing]:
    found = []
    for item in character.items:
        gear = stats.thing_of(campaign, item)
        is_at_hand = item.quantity and item.place not in ("dropped", "stored")
        if is_at_hand and isinstance(gear, Gear) and (gear.effects or gear.used_up):
            found.append(UsableThing(item.id, gear.named("thing"), item.quantity, gear.effects, gear.used_up))
    return found


def _with_one_fewer(character: Character, item_id: str) -> Character:
    item = next(one for one in character.items if one.id == item_id)
    return character.with_item(replace(item, quantity=item.quantity - 1))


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
    things=_things,
    with_one_fewer=_with_one_fewer,
    trial_noun="task",
    trial_keys=lambda campaign, character: [one.id for one in campaign.offered(Task)],
    trial=_trial,
    attempt=_attempt,
)
