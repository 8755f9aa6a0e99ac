"""The character's history: points, money and gear gained and spent, and the GM's edits."""

from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.model.sheet import HistoryLine, S
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.shared.rows import Row


class History(SheetPart[S]):
    """The History page. A system overrides `lines` to add those that it works out."""

    def lines(self) -> tuple[HistoryLine, ...]:
        """The history, oldest first."""
        return self.sheet.history

    def state(self) -> tuple[Row, ...]:
        """The rows, newest first."""
        return tuple(_row(line) for line in reversed(self.lines()))


def _row(line: HistoryLine) -> Row:
    points = f"{signed(line.points)} {line.unit}" if line.points else ""
    money = signed(line.money) if line.money else ""
    tones = {0: "muted", 2: "good" if line.points > 0 else "text", 3: "good" if line.money > 0 else "text"}
    return Row(line.id, (line.date, line.text, points, money), tones=tones)
