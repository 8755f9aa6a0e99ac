"""What a CRAN mage is offered before a weapon."""

from cran_desktop.rules.cran.character import arms
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import spells
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.campaign import Campaign


def openings(campaign: Campaign, character: Character) -> list[Command]:
    """The spells that hurt one enemy from afar in one turn, of colleges that they know better than their style."""
    casting = next((one for one in campaign.offered(Manoeuvre) if one.action == "cast"), None)
    fighting_level = arms.training(campaign, character).level
    if casting is None:
        return []
    return [
        Command(manoeuvre=casting.id, spell=spell.id)
        for spell in spells.castable(campaign, character)
        if spell.damage and spell.range and spell.casting_time == 1 and not spell.area
        if character.skills.get(spell.college, 0) > fighting_level
    ]
