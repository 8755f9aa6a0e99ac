"""Making a CRAN character, as the shared screens see it."""

from cran_desktop.rules.cran.character import arms, creation, points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES
from cran_desktop.rules.cran.making import random_character, templates
from cran_desktop.rules.interface.making_hooks import MakingHooks
from cran_desktop.rules.model.campaign import Campaign


def _outline(campaign: Campaign, character: Character) -> dict[str, str]:
    best_first = sorted(character.skills.items(), key=lambda pair: -pair[1])
    scores = {ATTRIBUTE_NAMES[key]: character.attributes.score(key) for key in ATTRIBUTES}
    unusual = [f"{name} {score}" for name, score in scores.items() if score != templates.AVERAGE]
    return {
        "Attributes": ", ".join(unusual),
        "Abilities": ", ".join(map(campaign.name_of, character.abilities)),
        "Skills": ", ".join(f"{campaign.name_of(skill)} {level}" for skill, level in best_first),
    }


def _unspent(campaign: Campaign, character: Character) -> list[str]:
    budgets = {"chp": points.chp(campaign, character), "exp": points.exp(campaign, character)}
    return [f"{budget.left:,} {unit}" for unit, budget in budgets.items() if budget.left > 0]


def cautions(campaign: Campaign, character: Character) -> list[str]:
    """The chp that finishing would lose, and each weapon that no style covers.

    After creation only a weapon in hand counts, so that loot is no cause for a warning.
    """
    creating = creation.being_created(character)
    found = []
    left = points.chp(campaign, character).left
    if creating and left > 0:
        found.append(f"Finishing now would lose {left:,} chp.")
    trainings = [one for one in arms.trainings(campaign, character) if one.level]
    for item in character.items:
        weapon = arms.weapon_of(campaign, character, item)
        if weapon is None or weapon.natural or weapon.area or not item.quantity:
            continue
        is_covered = any(one.covers(way) for one in trainings for way in arms.ways_with(weapon, item))
        if not is_covered and (item.in_use or creating):
            found.append(f"{weapon.name} is in none of the character's styles, so it is used at level 0.")
    return list(dict.fromkeys(found))


MAKING_HOOKS = MakingHooks(
    template_of=templates.template_of,
    build=templates.build,
    concepts=random_character.concepts,
    random_template=random_character.random_template,
    outline=_outline,
    unspent=_unspent,
    cautions=cautions,
)
