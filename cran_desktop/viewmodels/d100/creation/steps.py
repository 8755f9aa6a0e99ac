"""The steps of making a d100 character."""

from typing import ClassVar

from cran_desktop.rules.d100.character import creation, legality
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.viewmodels.characters.steps import SheetSteps


def are_characteristics_done(campaign: Campaign, character: Character) -> bool:
    """Whether every d10 is rolled and, for one who has a budget, every point is spread."""
    is_spread = character.role != "party" or not legality.points_left(campaign, character)
    return is_spread and not creation.unrolled(campaign, character)


class Steps(SheetSteps[Character]):
    """The guide. A foe can be built by the same steps, with no budget."""

    titles: ClassVar = {"characteristics": "Characteristics", "culture": "Culture", "careers": "Careers"}

    @property
    def is_guided(self) -> bool:
        sheet = self.sheet
        is_buildable_foe = sheet.role == "foe" and sheet.scores is None and not sheet.is_object
        return is_buildable_foe or creation.being_created(sheet)

    def done(self) -> dict[str, bool]:
        return {
            "characteristics": are_characteristics_done(self.campaign, self.sheet),
            "culture": bool(self.sheet.culture),
            "careers": bool(self.sheet.terms),
        }
