"""The characteristics of a character who is in play."""

from collections.abc import Mapping
from dataclasses import dataclass

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.d100.character import creation, legality, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Characteristic
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import NumberState


@dataclass(frozen=True)
class ScoresState:
    """The Characteristics card. It offers a `late_die` when the GM has named a characteristic since creation."""

    scores: Mapping[Characteristic, NumberState]
    pace: str
    problems: str
    late_die: bool


class Scores(SheetPart[Character]):
    """The scores, and whatever about a finished sheet is not legal."""

    def state(self) -> ScoresState | None:
        """The card, or None for an object."""
        campaign = self.campaign
        sheet = self.sheet
        if sheet.is_object:
            return None
        names = stats.characteristic_names(campaign)
        problems = [] if creation.being_created(sheet) else legality.problems(campaign, sheet)
        return ScoresState(
            scores={
                key: NumberState(name, stats.characteristic(campaign, sheet, key))
                for key, name in names.items()
            },
            pace=f"Size {plain(sheet.size)} m. Walks {campaign.number('walk')} m a round.",
            problems="\n".join(one.text for one in problems),
            late_die=bool(problems and sheet.scores is None and creation.unrolled(campaign, sheet)),
        )
