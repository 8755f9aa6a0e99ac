"""How far off a d100 character's wishes are. Each skill in an award gets all its hours, so they come on together."""

from collections.abc import Sequence
from math import ceil

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import arms, skills, stats
from cran_desktop.rules.d100.character.sheet import Activity, Character
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.interface.planning_hooks import (
    MAX_EVENINGS,
    Gain,
    PlanningHooks,
    Standing,
    WishForecast,
)
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.wishes import Wish

_HIGHEST_WISH = 300
_RIVALS = (30, 70)  # The ratings that a plan is measured against.


def _standings(campaign: Campaign, character: Character) -> list[Standing]:
    wished = {wish.key for wish in character.wishes}
    trained = skills.trained(campaign, character)
    keys = sorted({*skills.listed(campaign, character), *wished})
    found = []
    for key, rating in skills.ratings(campaign, character, keys).items():
        skill = campaign.find(Skill, key[0])
        # The bare line of a skill such as Language gains nothing: only its specialities do.
        if skill and (key[1] or not skill.specialised or key in trained | wished):
            found.append(
                Standing(key, skills.title(campaign, key), skill.category, rating.value, key in trained)
            )
    return sorted(found, key=lambda one: (not one.is_trained, -one.level if one.is_trained else 0, one.name))


def _gains(campaign: Campaign, character: Character, wish: Wish) -> list[Gain]:
    now = skills.rating(campaign, character, wish.key).value

    def roll(name: str, bonus: int) -> Gain:
        before = now + bonus
        after = wish.level + bonus
        chances = (percentile.chance(campaign, before), percentile.chance(campaign, after))
        return Gain(name, plain(before), plain(after), chances)

    weapons = {one.name: one for one in arms.weapons(campaign, character).values() if one.skill == wish.skill}
    return [
        *(roll(f"Attack with {name}", weapon.to_hit) for name, weapon in weapons.items()),
        roll("Under pressure", 0),
        roll("In normal circumstances", campaign.number("normal_circumstances")),
        *(roll(f"Resisted by {rival}", stats.AVERAGE - rival) for rival in _RIVALS),
    ]


def _usual_award(campaign: Campaign, character: Character) -> tuple[Activity, int]:
    """The last award, or until there is one, the work for one point."""
    return experience.last_award(character) or ("work", experience.hours_for_a_point(campaign, "work"))


def forecast(campaign: Campaign, character: Character, wishes: Sequence[Wish]) -> WishForecast:
    """The hours for the furthest of the wishes, and the evenings that bring them."""
    activity, each_evening = _usual_award(campaign, character)
    hours = 0
    for wish in wishes:
        points = wish.level - skills.rating(campaign, character, wish.key).value
        carried = character.practice_of(*wish.key).hours.get(activity, 0)
        hours = max(hours, points * experience.hours_for_a_point(campaign, activity) - carried, 1)
    evenings = ceil(hours / each_evening)
    return WishForecast(f"{hours:,} h", evenings if evenings <= MAX_EVENINGS else None)


def _pace(campaign: Campaign, character: Character) -> str:
    spent = experience.time_spent(*_usual_award(campaign, character))
    lately = ", as in the last award" if experience.last_award(character) else ""
    return f"Counting {spent} in the skill each evening{lately}."


PLANNING_HOOKS = PlanningHooks(
    level_name="rating",
    step=5,
    highest=_HIGHEST_WISH,
    standings=_standings,
    gains=_gains,
    forecast=forecast,
    pace=_pace,
)
