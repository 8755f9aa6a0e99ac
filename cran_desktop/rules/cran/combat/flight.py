"""Who has the wings to fly, and what brings a flyer down."""

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.health import Wings
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.campaign import Campaign


def wings(campaign: Campaign, character: Character) -> Wings:
    """Whether the character's body has what it takes to fly. One wing out of action is too many."""
    if character.is_object or all(
        one.use != "flying" for one in stats.body_of(campaign, character).locations
    ):
        return "none"
    return "out of action" if stats.share_lost(campaign, character, "flying") else "sound"


def ground_if_brought_down(campaign: Campaign, before: Character, report: Report[Character]) -> None:
    """Ends the flight of a subject who has just lost a wing, or their senses."""
    after = report.subject.sheet
    if not conditions.is_flying(after):
        return
    lost_a_wing = stats.share_lost(campaign, after, "flying") > stats.share_lost(campaign, before, "flying")
    if lost_a_wing or stats.state(campaign, after) != "active":
        report.subject = report.subject.with_sheet(
            conditions=tuple(one for one in after.conditions if not one.flying)
        )
        report.sentences.append(message("cran.wound.grounded", "{who} is grounded.", who=after.person))
