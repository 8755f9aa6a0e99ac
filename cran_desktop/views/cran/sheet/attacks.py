"""AT, DEF and damage for each style and weapon."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.cran.character import arms
from cran_desktop.rules.cran.character.attack_lines import AttackLine, attack_lines, in_use, unequipped
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.views.kit import Row, SimpleTable, column, label


def _sums(line: AttackLine) -> dict[int, str]:
    """By column."""
    untaught = bool(line.way.item) and not line.way.is_missile and not line.training.covers(line.way)
    added = "".join(f", {term.label} {signed(term.value)}" for term in line.blow.bonus.terms[1:])
    return {
        2: f"AT: {line.attack}",
        3: f"DEF: {line.defence}" + (" (a parry with it is at level 0)" if untaught else ""),
        4: f"Damage: {line.blow.dice}{added}; at most {line.blow.highest}",
    }


class AttacksPage(QWidget):
    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self._model = model
        self.table = SimpleTable(
            "Attacks", ["Weapon", "Style", "AT", "DEF", "Damage", "Range"], right=[2, 3, 5]
        )
        self._sums = label(role="small", wrap=True)
        self.table.chosen.connect(self._explain)
        self.setLayout(column((self.table, 1), self._sums, spacing=4))

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        current = in_use(campaign, sheet)
        rows = [
            self._row(line, " (in use)" if line == current else "") for line in attack_lines(campaign, sheet)
        ]
        rows += [
            replace(self._row(line, " (not carried)"), muted=True, strong=False)
            for line in unequipped(campaign, sheet)
        ]
        self.table.set_rows(rows)
        if not self.table.chosen_key():
            self.table.choose(self.table.rows[0].key)
        self._explain(self.table.chosen_key())

    def _row(self, line: AttackLine, remark: str) -> Row:
        way = line.way
        training = line.training
        stock = arms.ammunition_for(self._model.sheet, way.weapon)
        shots = f", {stock.quantity if stock else 0} shots" if way.weapon.ammunition else ""
        cells = [
            way.name + (" (shattered)" if way.item and way.item.shattered else remark),
            f"{training.name} {training.level}" if training.covers(way) else "none: level 0",
            plain(line.attack.value),
            plain(line.defence.value),
            line.blow.short,
            f"{plain(way.weapon.max_range)} m{shots}" if way.is_missile else "",
        ]
        return Row(f"{way.key} {training.name}", cells, _sums(line), {1: "muted"}, strong=bool(remark))

    def _explain(self, key: str) -> None:
        self._sums.setText(" · ".join(next(row.tips.values() for row in self.table.rows if row.key == key)))
