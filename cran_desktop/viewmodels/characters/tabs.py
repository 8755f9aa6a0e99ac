"""Which pages a sheet has, and which of them is open."""

from dataclasses import dataclass
from typing import ClassVar

from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import Options

COMMON_TITLES = {
    "notes": "Notes",
    "history": "History",
}  # Every sheet's last pages, and all that an object has unless it carries loads.


@dataclass(frozen=True)
class TabsState:
    """The tabs on offer and the key of the open one. A system may put a `remark` beside them.

    The pages that are `opened_out` have no tab, since they are in sight beside the tabs.
    """

    tabs: Options
    chosen: str
    remark: str = ""
    remark_tone: str = "muted"
    opened_out: tuple[str, ...] = ()


class SheetTabs(SheetPart[S]):
    """The tabs. The chosen one stays open from sheet to sheet, on those that have it."""

    titles: ClassVar[dict[str, str]] = COMMON_TITLES  # Of every page that a sheet of the system can have.
    room_for: tuple[str, ...] = ()  # The pages that the window has room to open out.

    def offered(self) -> list[str]:
        """The keys of this sheet's pages."""
        if not self.sheet.is_object:
            return [key for key in self.titles if key != "plans" or self.sheet.role == "party"]
        carries = self.sheet.role == "companion" and "gear" in self.titles
        return ["gear", *COMMON_TITLES] if carries else list(COMMON_TITLES)

    def usual(self) -> str:
        """The page that is open until another is chosen."""
        return self.offered()[0]

    def choose(self, key: str) -> None:
        self.model.page = key

    def opened_out(self) -> list[str]:
        """The keys of the pages that stand beside the tabs. An object has too few for that."""
        return [] if self.sheet.is_object else [key for key in self.offered() if key in self.room_for]

    def state(self) -> TabsState:
        opened_out = self.opened_out()
        keys = [key for key in self.offered() if key not in opened_out]
        chosen = next(key for key in (self.model.page, self.usual(), *keys) if key in keys)
        return TabsState(tuple((key, self.titles[key]) for key in keys), chosen, opened_out=tuple(opened_out))
