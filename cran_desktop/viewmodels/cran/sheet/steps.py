"""The steps of making a CRAN character."""

from typing import ClassVar

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.character import creation, points
from cran_desktop.rules.cran.character.sheet import Attributes, Character
from cran_desktop.rules.cran.entries import ATTRIBUTES, PRIMARY
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.steps import SheetSteps
from cran_desktop.viewmodels.shared.rows import Row


class Steps(SheetSteps[Character]):
    """The guide. The first two steps share the chp, so the second is done once no more of them can be spent."""

    titles: ClassVar = {"attributes": "Attributes", "abilities": "Special abilities", "skills": "Skills"}

    @property
    def is_guided(self) -> bool:
        return creation.being_created(self.sheet)

    def done(self) -> dict[str, bool]:
        chp = points.chp(self.campaign, self.sheet).left
        is_spent = chp >= 0 and not creation.can_raise_an_attribute(self.campaign, self.sheet)
        return {
            "attributes": is_spent or (chp >= 0 and self.sheet.attributes != Attributes()),
            "abilities": is_spent,
            "skills": bool(self.sheet.skills) and points.exp(self.campaign, self.sheet).left >= 0,
        }


class AttributeCosts(SheetPart[Character]):
    """The campaign's table of what each score costs."""

    def state(self) -> tuple[Row, ...]:
        secondary = next(key for key in ATTRIBUTES if key not in PRIMARY)
        tables = [points.cost_table(self.campaign, key) for key in (PRIMARY[0], secondary)]
        return tuple(
            Row(
                str(score), (str(score), *(plain(table[score]) if score in table else "" for table in tables))
            )
            for score in sorted(tables[0] | tables[1])
        )
