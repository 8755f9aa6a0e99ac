"""Every number that the campaign gives a CRAN sheet, so that two versions of the campaign can be compared."""

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran import overview
from cran_desktop.rules.cran.character import arms, points, ratings, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES
from cran_desktop.rules.model.campaign import Campaign


def all_numbers(campaign: Campaign, character: Character) -> dict[str, str]:
    """Every number of a sheet as text, under the label that it is shown with."""
    if character.is_object:
        return {}
    training = arms.training(campaign, character)
    numbers: dict[str, float] = {
        name: stats.score(campaign, character, key) for key, name in ATTRIBUTE_NAMES.items()
    }
    for key, number in overview.key_numbers(campaign, character).items():
        if key != "exp" or points.has_budgets(character):
            numbers[number.label] = number.value
    hp = stats.hit_points(campaign, character).value
    for location in stats.body_of(campaign, character).locations:
        if location.part == "head":
            numbers.setdefault("Head DR", stats.dr(campaign, character, location.name).value)
        elif not location.is_general:
            numbers.setdefault(f"{location.part.capitalize()} HP", stats.location_hp(campaign, hp, location))
    numbers |= {
        "Dodge": ratings.defence_rating(campaign, character, training, "dodge").value,
        "Blocks and parries": ratings.defences_a_turn(campaign, character, training).value,
        "Heals a day": stats.recovery(campaign, character).value,
        "Load": round(stats.load(campaign, character), 1),
        "Capacity": round(stats.capacity(campaign, character), 1),
        "Encumbrance": stats.encumbrance(campaign, character).value,
    }
    if points.has_budgets(character):
        numbers["chp left"] = points.chp(campaign, character).left
        numbers["Award (rated 2)"] = points.award(campaign, character, 2)
    shown = {name: plain(number) for name, number in numbers.items()}
    first, *others = arms.wielded(campaign, character) or [arms.fist(campaign)]
    shown["Damage"] = str(ratings.blow_with(campaign, character, training, first))
    if others:
        shown["Other damage"] = str(ratings.blow_with(campaign, character, training, others[-1]))
    if character.wounds.injuries:
        counting = (f"{one.location} {one.damage}" for one in stats.injuries(campaign, character))
        shown["Wounds that count"] = ", ".join(counting) or "none"
    shown["State"] = stats.state(campaign, character)
    return shown
