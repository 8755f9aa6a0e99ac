"""The tabs of a CRAN sheet."""

from dataclasses import replace
from typing import ClassVar

from cran_desktop.rules.cran.character import gear, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import spells
from cran_desktop.viewmodels.characters.tabs import COMMON_TITLES, SheetTabs, TabsState


class CranTabs(SheetTabs[Character]):
    """The tabs, with the load that is carried beside them."""

    titles: ClassVar = {
        "gear": "Gear",
        "attacks": "Attacks",
        "tasks": "Tasks",
        "spells": "Spells",
        "plans": "Plans",
        **COMMON_TITLES,
    }

    def opened_out(self) -> list[str]:
        """Only a caster's spells are worth the room."""
        keys = super().opened_out()
        return [key for key in keys if key != "spells" or spells.studied(self.campaign, self.sheet)]

    def state(self) -> TabsState:
        if "gear" not in self.offered():
            return super().state()
        tone = (
            "harm" if not self.sheet.is_object and stats.is_overloaded(self.campaign, self.sheet) else "muted"
        )
        return replace(super().state(), remark=gear.load_text(self.campaign, self.sheet), remark_tone=tone)
