"""The preview of an import: which column is which, what is in doubt or bad, and what will be added or updated."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QProgressBar, QSizePolicy, QWidget

from cran_desktop.viewmodels.campaign.import_preview import PreviewState
from cran_desktop.viewmodels.campaign.importer import Importer
from cran_desktop.views.kit import (
    Badge,
    Card,
    Dialog,
    ElidedLabel,
    Pane,
    Pool,
    SimpleTable,
    allow,
    button,
    check,
    column,
    holder,
    label,
    row,
    scrolled,
    toast,
)
from cran_desktop.views.kit.table import ROW_HEIGHT
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.campaign.import_matching import MatchingPane
from cran_desktop.views.screens.campaign.import_questions import QuestionsPane
from cran_desktop.views.screens.campaign.usage_panel import UsagePanel

_LAST_COLUMN = (
    1000  # However many there are. It takes the spare room, so that values stay beside their names.
)


class SpreadsheetImportDialog(Dialog, Pane[PreviewState]):
    """Shows what an import would do. Nothing changes until its Import button is pressed."""

    def __init__(self, parent: QWidget, importer: Importer) -> None:
        super().__init__(parent, importer.title)
        self.importer = importer
        importer.setParent(self)
        self._headers: tuple[str, ...] = ()
        self._matching = MatchingPane(importer)
        self._questions = QuestionsPane(importer)
        # Scrolled, so that a table with every kind of trouble cannot push the buttons off a laptop's screen.
        parts = column(self._matching, self._questions, (self._preview_card(), 1))
        self.body.addWidget(scrolled(parts))
        self._questions.following = self.preview
        self._also_added = ElidedLabel(role="muted")
        add_missing = check("Also add the missing entries that these rows need", importer.add_missing)
        self._missing = holder(row(add_missing, (self._also_added, 1)))
        self.faults = SimpleTable("Bad cells", [""])
        self.faults.chosen.connect(self._show_fault)
        self._faults_card = Card("Nothing is imported while a cell is bad")
        self._faults_card.body.addWidget(self.faults)
        self.panel = UsagePanel(importer.usage, "What the updates do", rows=2, opens=False)
        for widget in (self._missing, self._faults_card, self.panel):
            parts.addWidget(widget)
        self._build_footer()
        importer.job.progressed.connect(self._show_progress)
        importer.changed.connect(self._refresh)
        self.resize((parent.window().size() * 0.9).boundedTo(QSize(scaled(1400), scaled(900))))
        self._refresh()

    def _preview_card(self) -> Card:
        self.preview = SimpleTable("Preview", ["Row", ""], stretch=_LAST_COLUMN)
        self.preview.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.preview.setMinimumHeight(scaled(94))
        self.preview.chosen.connect(self._offer_leaving_out)
        self.preview.opened.connect(self.importer.leave_out_or_take_in)
        self._notes = label(role="muted", wrap=True)
        self._leave_out = button("Leave this row out", self._leave_out_or_take_in, small=True)
        card = Card()
        card.body.addWidget(self.preview, 1)
        card.body.addLayout(row((self._notes, 1), self._leave_out))
        return card

    def _build_footer(self) -> None:
        self._progress = QProgressBar(maximum=100, textVisible=False)
        self._progress.setAccessibleName("Reading the rows")
        self._progress.setFixedWidth(scaled(160))
        self._totals_row = row(self._progress)
        self._totals = Pool(self._make_badge)
        self.footer.insertLayout(0, self._totals_row)
        again = "Read the file again" if self.importer.is_file else "Paste again"
        self.footer.addWidget(
            button(again, self._read_again, tip="After you have corrected the spreadsheet.")
        )
        self.add_buttons("Import", self._apply)

    def _make_badge(self, _: int) -> Badge:
        badge = Badge()
        self._totals_row.addWidget(badge)
        return badge

    def _refresh(self) -> None:
        self._matching.show_state(self.importer.matching)
        self.show_state(self.importer.preview)
        self._progress.hide()
        self._offer_leaving_out()
        allow(self.ok, self.importer.why_not_import)

    def redraw(self, state: PreviewState) -> None:
        if state.headers != self._headers:
            self._headers = state.headers
            self.preview.set_headers(state.headers, right=[0])
        self.preview.set_rows(state.rows)
        self._questions.show_state(state.questions)
        self._notes.setText(" ".join(state.notes))
        self._missing.setVisible(state.lacks_entries)
        self._also_added.setText(state.also_added)
        self.faults.set_rows(state.faults)
        shown = min(len(state.faults), 2 if state.questions else 3)
        self.faults.setFixedHeight(shown * scaled(ROW_HEIGHT) + 2)
        self._faults_card.setVisible(bool(state.faults))
        self.panel.setVisible(state.updates)
        for badge, (text, tone) in self._totals.show_for(state.totals):
            badge.set(text, tone)

    def _show_progress(self, share: float) -> None:
        self._progress.show()
        self._progress.setValue(round(100 * share))

    def _offer_leaving_out(self) -> None:
        key = self.preview.chosen_key()
        self._leave_out.setText(
            "Take this row in" if self.importer.is_left_out(key) else "Leave this row out"
        )
        allow(self._leave_out, "" if key else "Choose a row of the preview first.")

    def _leave_out_or_take_in(self) -> None:
        self.importer.leave_out_or_take_in(self.preview.chosen_key())

    def _show_fault(self, key: str) -> None:
        self.preview.choose(self.importer.row_of_fault(key))
        self.preview.scrollTo(self.preview.currentIndex())
        self._offer_leaving_out()

    def _read_again(self) -> None:
        self.importer.read_again(QApplication.clipboard().text())

    def _apply(self) -> None:
        toast(self.parentWidget() or self, self.importer.apply(), "good")
