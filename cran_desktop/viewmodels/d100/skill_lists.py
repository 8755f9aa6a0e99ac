"""What the editors of the skills of a culture or a career need to know."""

from collections.abc import Collection, Sequence

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.d100.entries import Grant, Skill
from cran_desktop.rules.model.campaign import Campaign


def takes_speciality(campaign: Campaign, grant: Grant) -> bool:
    """Whether a grant's skill has specialities. For one that the campaign lacks, whether the grant names one."""
    skill = campaign.find(Skill, grant.skill)
    return skill.specialised if skill else bool(grant.speciality)


def term_gain(campaign: Campaign, index: int) -> str:
    """What a term gives in the skill at that place in a career's list, such as "+10"."""
    gains = list(campaign.table("term_points").values())
    return signed(gains[index] if index < len(gains) else 0)


def next_skill(offered: Sequence[str], listed: Collection[str]) -> str:
    """The first skill that is not yet in the list, or else the first. Raises Refusal if there are no skills."""
    if not offered:
        raise Refusal("There are no skills yet. Add one to that list first.")
    return next((one for one in offered if one not in listed), offered[0])
