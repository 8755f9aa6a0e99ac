"""Every number that the campaign gives a d100 sheet, so that two versions of the campaign can be compared."""

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.d100 import overview
from cran_desktop.rules.d100.character import arms, skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.model.campaign import Campaign


def all_numbers(campaign: Campaign, character: Character) -> dict[str, str]:
    """Every number of a sheet as text, under the label that it is shown with."""
    if character.is_object:
        return {}
    sums = {
        name: stats.characteristic(campaign, character, key)
        for key, name in stats.characteristic_names(campaign).items()
    }
    sums |= {number.label: number.total for number in overview.key_numbers(campaign, character).values()}
    sums |= {
        "Speed when acting": stats.acting_speed(campaign, character),
        "Heals a day": stats.healing_rate(campaign, character),
        "Heals under care": stats.healing_rate(campaign, character, under_care=True),
    }
    rated = skills.trained_ratings(campaign, character)
    sums |= {skills.title(campaign, key): rating for key, rating in rated.items()}
    shown = {name: plain(number.value) for name, number in sums.items()}
    for state in ("wounded", "unconscious", "dead"):
        shown[f"{state.capitalize()} from"] = plain(stats.threshold(campaign, character, state))
    weapon = arms.usual_weapon(campaign, character)
    return shown | {"Damage": weapon.damage, "State": stats.state(campaign, character)}
