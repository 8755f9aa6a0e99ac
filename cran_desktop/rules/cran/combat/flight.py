"""Who has the wings to fly, and what brings a flyer down."""

from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.grounding import bring_down
from cran_desktop.rules.interface.health import Wings
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import is_flying


def wings(campaign: Campaign, character: Character) -> Wings:
    """Whether the character's body has what it takes to fly."""
    if stats.can_fly(campaign, character):
        return "sound"
    return "out of action" if stats.share_lost(campaign, character, "flying") else "none"


def ground_if_brought_down(campaign: Campaign, before: Character, report: Report[Character]) -> None:
    """Ends the flight of a subject who has just lost the use of their wings, or their senses."""
    after = report.subject.sheet
    if not is_flying(after):
        return
    lost_wings = stats.can_fly(campaign, before) and not stats.can_fly(campaign, after)
    if lost_wings or stats.state(campaign, after) != "active":
        bring_down(report)
