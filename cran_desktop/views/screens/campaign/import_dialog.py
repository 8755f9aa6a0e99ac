"""The preview of an import: which column is which, what is bad, and what will be added or updated."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QApplication, QComboBox, QProgressBar, QWidget

from cran_desktop.exchange.spreadsheets.grids import TOP_ROWS, column_letter
from cran_desktop.exchange.spreadsheets.headings import list_fields
from cran_desktop.exchange.spreadsheets.importing import ReadRow
from cran_desktop.rules.core.formatting import counted
from cran_desktop.viewmodels.campaign.importer import Importer
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    Card,
    Dialog,
    ElidedLabel,
    Row,
    SimpleTable,
    allow,
    button,
    check,
    clear,
    column,
    combo,
    fill_combo,
    flow,
    holder,
    label,
    row,
    scrolled,
    spin,
    toast,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.campaign.usage_panel import UsagePanel

_FATES = {"added": "good", "updated": "accent", "unchanged": "muted", "bad": "harm", "skipped": "warn"}
_VERBS = {"added": "add", "updated": "update", "unchanged": "same", "bad": "⚠ bad", "skipped": "left out"}
_LEADING = 2  # The preview's own columns: the row's number and its fate.
_CELL_SHOWN = 200
_EXTRA_SHOWN = 50


class SpreadsheetImportDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, importer: Importer) -> None:
        super().__init__(parent, title)
        self.importer = importer
        importer.setParent(self)
        self._lists = combo("Into")
        self._worksheet = combo("Worksheet")
        self._lists.activated.connect(self._choose_list)
        self._worksheet.activated.connect(
            lambda at: self._change(importer.choose_worksheet, importer.grids[at])
        )
        self._header = spin("Headings in row", 0, TOP_ROWS)
        self._header.setSpecialValueText("none")
        self._header.valueChanged.connect(lambda number: self._change(importer.choose_header, number - 1))
        worksheet = holder(row(label("Worksheet"), self._worksheet))
        choices = row(
            label("Into"), self._lists, worksheet, label("Headings in row"), self._header, STRETCH, spacing=10
        )
        self._matches = flow(spacing=8)
        self._matching = scrolled(self._matches)
        self._headers: list[str] = []
        self._boxes: dict[int, QComboBox] = {}
        self.preview = SimpleTable("Preview", ["Row", ""], stretch=_LEADING)
        self.preview.chosen.connect(self._offer_skipping)
        self.preview.opened.connect(self._skip_or_keep)
        self._skip = button("Leave this row out", self._skip_or_keep, small=True)
        choices.addWidget(self._skip)
        self.faults = SimpleTable("Bad cells", [""])
        self.faults.setFixedHeight(scaled(92))
        self.faults.chosen.connect(self._show_fault)
        self.panel = UsagePanel(
            importer.workspace, "What the updates do", "No sheet’s numbers change.", rows=2
        )
        self._progress = QProgressBar(maximum=100, textVisible=False)
        self._progress.setAccessibleName("Reading the rows")
        self._progress.setFixedWidth(scaled(160))
        self._badges = {fate: Badge() for fate in _FATES}
        self._left_out = Badge()
        self._extra = ElidedLabel(role="muted")
        lacking = check("Also add the missing entries that these rows need", self._add_lacking)
        self._lacking = holder(row(lacking, (self._extra, 1)))
        self.body.addLayout(choices)
        previewed = Card()
        self._faulty = Card("Nothing is imported while a cell is bad")
        previewed.body.addWidget(self.preview)
        self._faulty.body.addWidget(self.faults)
        for widget in (self._matching, previewed, self._lacking, self._faulty, self.panel):
            self.body.addWidget(widget, widget is previewed)
        again = "Read the file again" if isinstance(importer.source, Path) else "Paste again"
        self.footer.addWidget(
            button(again, self._read_again, tip="After you have corrected the spreadsheet.")
        )
        self.footer.insertLayout(0, row(self._progress, *self._badges.values(), self._left_out))
        self.add_buttons("Import", self._apply)
        worksheet.setVisible(len(importer.grids) > 1)
        for unknown_yet in (self._lacking, self._faulty, self.panel, *self._badges.values(), self._left_out):
            unknown_yet.hide()
        importer.slices.progressed.connect(self._show_progress)
        importer.slices.finished.connect(self._show_plan)
        self.resize(parent.window().size() * 0.9)
        self._show_matching()
        self._offer_skipping()

    def _choose_list(self, index: int) -> None:
        self._change(self.importer.choose_list, self.importer.lists[index])

    def _change(self, choose: Callable[..., None], *choice: object) -> None:
        choose(*choice)
        self._show_matching()

    def _read_again(self) -> None:
        self._change(self.importer.read_again, QApplication.clipboard().text())

    def _add_lacking(self, adds: bool) -> None:
        self.importer.add_lacking(adds)
        allow(self.ok, self.importer.why_not)

    def _skip_or_keep(self) -> None:
        self.importer.skip_or_keep(int(self.preview.chosen_key()))
        allow(self.ok, self.importer.why_not)

    def _offer_skipping(self) -> None:
        key = self.preview.chosen_key()
        is_skipped = key and int(key) in self.importer.grid.skipped
        self._skip.setText("Take this row in" if is_skipped else "Leave this row out")
        allow(self._skip, "" if key else "Choose a row of the preview first.")

    def _choose_field(self, at: int) -> None:
        self.importer.choose_field(at, self._boxes[at].currentData())
        self._show_fields()

    def _show_matching(self) -> None:
        importer = self.importer
        grid = self.importer.grid
        lists = importer.lists
        fill_combo(self._lists, enumerate(one.plural for one in lists), lists.index(importer.entry_type))
        fill_combo(
            self._worksheet,
            enumerate(one.title for one in importer.grids),
            importer.grids.index(importer.worksheet),
        )
        with QSignalBlocker(self._header):
            self._header.setMaximum(min(TOP_ROWS, len(grid.rows)))
            self._header.setValue(importer.matching.header + 1)
        clear(self._matches)
        self._boxes = {}
        before: QWidget = self._header
        for at, heading in importer.headings.items():
            box = self._boxes[at] = combo(f"Column {column_letter(at)}")
            box.activated.connect(lambda _, at=at: self._choose_field(at))
            caption = ElidedLabel(f"{column_letter(at)}  {heading}", "small")
            pair = holder(column(caption, box, spacing=2))
            pair.setFixedWidth(scaled(122))
            self._matches.addWidget(pair)
            pair.show()
            QWidget.setTabOrder(before, box)
            before = box
        self._show_fields()
        needed = self._matches.heightForWidth(self.width() - scaled(60))
        self._matching.setFixedHeight(min(needed + 4, scaled(116)))

    def _show_fields(self) -> None:
        fields = [(one.name, one.spec.label) for one in list_fields(self.importer.entry_type)]
        for at, box in self._boxes.items():
            fill_combo(box, [("", "– leave out –"), *fields], self.importer.matching.fields.get(at, ""))
        allow(self.ok, self.importer.why_not)

    def _show_progress(self, share: float) -> None:
        self._progress.show()
        self._progress.setValue(round(100 * share))

    def _show_plan(self) -> None:
        importer = self.importer
        planned = self.importer.planned
        labels = {one.name: one.spec.label for one in list_fields(importer.entry_type)}
        fields = importer.matching.fields
        reasons = {(one.row, one.column): one.reason for one in planned.bad}
        if (headers := ["Row", "", *(labels[name] for name in fields.values())]) != self._headers:
            self._headers = headers
            self.preview.set_headers(headers, right=[0])
        self.preview.set_rows(
            self._row(one, shown, reasons) for one, shown in zip(planned.rows, importer.shown, strict=True)
        )
        self.faults.set_rows(
            Row(str(at), [f"⚠ {one}"], tones={0: "harm"}) for at, one in enumerate(planned.bad)
        )
        self._faulty.setVisible(bool(planned.bad))
        self._lacking.setVisible(importer.lacks_entries)
        named = ", ".join(f"{one.name} ({one.noun})" for one in importer.extra[:_EXTRA_SHOWN])
        self._extra.setText(f"{len(importer.extra):,}: {named}" if named else "")
        fates = Counter(one.fate for one in planned.rows)
        texts = {
            "added": f"{fates['added']:,} to add",
            "updated": f"{fates['updated']:,} to update",
            "unchanged": f"{fates['unchanged']:,} unchanged",
            "bad": counted(fates["bad"], "bad row"),
            "skipped": f"{counted(fates['skipped'], 'row')} left out",
        }
        left_out = importer.headings.keys() - fields.keys()
        self._left_out.set(f"{counted(len(left_out), 'column')} left out", "warn")
        self._left_out.setVisible(bool(left_out))
        for fate, badge in self._badges.items():
            badge.set(texts[fate], "plain" if fate == "unchanged" else _FATES[fate])
            badge.setVisible(fate in fates)
        change = None if planned.bad else importer.change()
        self.panel.setVisible(change is not None)
        self.panel.reach.survey(change=change)
        self._progress.hide()
        self._offer_skipping()
        allow(self.ok, importer.why_not)

    def _row(self, read: ReadRow, shown: list[str], reasons: dict[tuple[int | None, int | None], str]) -> Row:
        cells = [str(read.index + 1), _VERBS[read.fate]]
        tips = {}
        tones = {0: "muted", 1: _FATES[read.fate]}
        for place, at in enumerate(self.importer.matching.fields, _LEADING):
            text = shown[place - _LEADING][:_CELL_SHOWN].replace("\n", " ")
            if reason := reasons.get((read.index, at)):
                text = f"⚠ {text}"
                tips[place] = reason
                tones[place] = "harm"
            elif at in read.changed:
                tones[place] = "accent"
            cells.append(text)
        return Row(str(read.index), cells, tips, tones, muted=read.fate == "skipped")

    def _show_fault(self, key: str) -> None:
        self.preview.choose(str(self.importer.planned.bad[int(key)].row))
        self.preview.scrollTo(self.preview.currentIndex())
        self._offer_skipping()

    def _apply(self) -> None:
        importer = self.importer
        added, updated = (len(importer.planned.entries(fate)) for fate in ("added", "updated"))
        importer.workspace.revealed.emit(importer.apply())
        toast(
            self.parentWidget() or self,
            f"{importer.entry_type.plural}: {added:,} added, {updated:,} updated.",
            "good",
        )
