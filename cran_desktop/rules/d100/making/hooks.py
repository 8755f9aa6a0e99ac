"""Making a d100 character, as the shared screens see it."""

from cran_desktop.rules.core.formatting import counted, plain
from cran_desktop.rules.d100.character import careers, creation, legality, skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.d100.making import random_character, templates
from cran_desktop.rules.interface.making_hooks import MakingHooks
from cran_desktop.rules.model.campaign import Campaign


def _outline(campaign: Campaign, character: Character) -> dict[str, str]:
    names = stats.characteristic_names(campaign)
    scores = (f"{name} {stats.characteristic(campaign, character, key).value}" for key, name in names.items())
    terms = careers.terms_summary(campaign.name_of(term.career) for term in character.terms)
    return {
        "Past": "; ".join(filter(None, [campaign.name_of(character.culture), terms])),
        "Characteristics": ", ".join(scores),
        "Best skills": ", ".join(skills.best_in_words(campaign, character)),
    }


def _unspent(campaign: Campaign, character: Character) -> list[str]:
    left = legality.points_left(campaign, character)
    return [counted(left, "point")] if left > 0 else []


def cautions(campaign: Campaign, character: Character) -> list[str]:
    """The points that finishing would lose, and each weapon whose skill is untrained.

    After creation only a weapon in hand counts, so that loot is no cause for a warning.
    """
    creating = creation.being_created(character)
    found = [f"Finishing now would lose {left}." for left in _unspent(campaign, character) if creating]
    if character.attack is not None:
        return found
    trained = skills.trained(campaign, character)
    for item in character.items:
        weapon = stats.thing_of(campaign, item)
        if not isinstance(weapon, Weapon) or not weapon.skill or not item.quantity:
            continue
        key = (weapon.skill, "")
        if key not in trained and (item.in_use or creating):
            rating = plain(skills.rating(campaign, character, key).value)
            found.append(
                f"{weapon.name} needs {skills.title(campaign, key)}, which is untrained, at {rating}."
            )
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
