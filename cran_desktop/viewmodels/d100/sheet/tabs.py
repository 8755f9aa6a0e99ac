"""The tabs of a d100 sheet."""

from typing import ClassVar

from cran_desktop.rules.d100.character import creation
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.viewmodels.characters.tabs import COMMON_TITLES, SheetTabs


class D100Tabs(SheetTabs[Character]):
    """The tabs. A foe that was given its scores has no careers, and creation ends at the gear."""

    titles: ClassVar = {
        "skills": "Skills",
        "gear": "Gear",
        "life": "Careers",
        "plans": "Plans",
        **COMMON_TITLES,
    }

    def offered(self) -> list[str]:
        return [key for key in super().offered() if key != "life" or self.sheet.scores is None]

    def usual(self) -> str:
        if creation.being_created(self.sheet) and not self.sheet.is_object:
            return "gear"
        return super().usual()
