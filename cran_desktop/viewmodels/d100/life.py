"""A character's written history: where they grew up, and each term that they served."""

from dataclasses import dataclass

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import careers
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.sheet import SheetModel


@dataclass(frozen=True)
class ChapterState:
    """The upbringing or one term. It `can_drop` only a term, and only during creation."""

    ages: str
    career: str
    learnt: str
    can_drop: bool


@dataclass(frozen=True)
class LifeState:
    """The upbringing, then each term. With no term, the `advice` follows."""

    chapters: tuple[ChapterState, ...]
    advice: str


class Life(SheetPart[Character]):
    """The life story. With `editable`, its terms can be dropped."""

    def __init__(self, model: SheetModel[Character], editable: bool = False) -> None:
        super().__init__(model)
        self._editable = editable

    def state(self) -> LifeState:
        youth = careers.upbringing(self.campaign, self.sheet)
        chapters = [ChapterState(youth.ages, youth.career, youth.learnt, can_drop=False)]
        for term in careers.career_history(self.campaign, self.sheet):
            chapters.append(ChapterState(term.ages, term.career, term.learnt, self._editable))
        advice = "No career yet. Most characters serve two to four terms." if self._editable else "No career."
        return LifeState(tuple(chapters), "" if self.sheet.terms else advice)

    def drop(self, chapter: int) -> None:
        """Drops the term of that chapter. The upbringing is chapter 0."""
        name = message("undo.d100.creation.drop_term", "dropping a term")
        self.model.edit(name, lambda one: careers.without_term(one, chapter - 1))
