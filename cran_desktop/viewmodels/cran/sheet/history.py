"""A CRAN character's history."""

from cran_desktop.rules.cran.character.ledger import ledger
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.model.sheet import HistoryLine
from cran_desktop.viewmodels.characters.history import History


class Ledger(History[Character]):
    """The History page, which also lists what has been bought so far in creation."""

    def lines(self) -> tuple[HistoryLine, ...]:
        return ledger(self.campaign, self.sheet)
