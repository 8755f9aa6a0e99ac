"""How a d100 turn goes on a thing or a skill: either takes a Ready."""

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.text import joined_key, split_key
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import skills
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat.actions import first_to
from cran_desktop.rules.d100.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.d100.session import checks
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.use_hooks import Trial, UseHooks
from cran_desktop.rules.model.campaign import Campaign


def _ready(campaign: Campaign) -> str:
    ready = first_to(campaign, "ready")
    return ready.id if ready else "ready"


def _keys(campaign: Campaign, character: Character) -> list[str]:
    return [joined_key(key) for key in skills.listed(campaign, character)]


def _check(character: Character, key: str, modifier: int) -> checks.Check:
    """The roll on a skill in a fight, where circumstances are never normal."""
    return checks.Check(character, split_key(key), checks.Circumstances(modifier=modifier))


def _trial(campaign: Campaign, character: Character, key: str, modifier: int) -> Trial | None:
    skill_id, speciality = split_key(key)
    skill = campaign.find(Skill, skill_id)
    if skill is None:
        return None
    target = checks.target_of(campaign, _check(character, key, modifier))
    name = skills.named(campaign, (skill_id, speciality))
    return Trial(key, name, skill.effects, target, percentile.chance(campaign, target.value))


def _attempt(campaign: Campaign, character: Character, key: str, modifier: int) -> Action[Outcome[Character]]:
    return checks.resolve(campaign, _check(character, key, modifier))


USE_HOOKS = UseHooks(
    effects=EFFECT_HOOKS,
    manoeuvre=_ready,
    is_hurt=lambda character: bool(character.damage),
    trial_noun="skill",
    trial_keys=_keys,
    trial=_trial,
    attempt=_attempt,
)
