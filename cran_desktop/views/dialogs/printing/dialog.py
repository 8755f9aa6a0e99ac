"""The print preview: choose what goes on paper, see it, and print or save it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QVBoxLayout, QWidget

from cran_desktop.exchange.interface.document import Document
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.files.printing import PAPER_NAMES, PrintJob, PrintState
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.dialogs.printing.output import paginate, size_of, write_pdf
from cran_desktop.views.dialogs.printing.preview import ZOOMS, Preview
from cran_desktop.views.kit import (
    STRETCH,
    Chips,
    Dialog,
    allow,
    busy,
    button,
    column,
    combo,
    fill_combo,
    flush_typing,
    guarded,
    holder,
    label,
    row,
    scrolled,
    toast,
)
from cran_desktop.views.kit.file_dialogs import ask_to_save
from cran_desktop.views.kit.pane import Pane
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.window import AppWindow, window_of

PANEL_WIDTH = 260
LARGEST = QSize(1700, 1200)


class PrintDialog(Dialog, Pane[PrintState]):
    """A print job's choices beside its pages. Laying out and painting pages takes fonts, and so is done here."""

    def __init__(self, parent: QWidget, job: PrintJob) -> None:
        super().__init__(parent, "Print")
        self._job = job
        self.title.hide()
        self._who = combo("Who")
        self._paper = Chips("Paper")
        self._zoom = combo("Zoom")
        self._count = label(role="muted")
        self.preview = Preview()
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(guarded(self, self._show_next))
        panel = scrolled(self._panel())
        panel.setFixedWidth(scaled(PANEL_WIDTH))
        self.body.addLayout(row(panel, (self.preview, 1), spacing=14))
        self._add_commands()
        self.resize((parent.window().size() - QSize(60, 20)).boundedTo(LARGEST))
        self.show_state(job.state())

    def _panel(self) -> QWidget:
        job = self._job
        fill_combo(self._who, job.people.items(), job.state().who)
        self._who.activated.connect(self._choose(job.choose_who, self._who.currentData))
        self._paper.set_options([(one, one) for one in PAPER_NAMES], job.state().paper)
        self._paper.chosen.connect(self._choose(job.choose_paper, self._paper.chosen_key))
        fill_combo(self._zoom, [(one, one) for one in ZOOMS])
        self._zoom.textActivated.connect(self.preview.set_zoom)
        self.preview.zoomed.connect(self._zoom.setCurrentText)
        smaller = button("−", lambda: self.preview.step_zoom(-1), name="Zoom out", tip="Zoom out")
        larger = button("+", lambda: self.preview.step_zoom(1), name="Zoom in", tip="Zoom in")
        groups = (
            column(label("Print", "title"), self._kinds()),
            column(label("Who", "heading"), self._who, spacing=4),
            column(label("Paper", "heading"), self._paper, spacing=4),
            column(label("Zoom", "heading"), row((self._zoom, 1), smaller, larger, spacing=4), spacing=4),
        )
        return holder(column(*groups, self._count, STRETCH, spacing=14))

    def _kinds(self) -> QVBoxLayout:
        layout = column()
        group = QButtonGroup(self)
        printables = self._job.printables
        for index, printable in enumerate(printables):
            choice = QRadioButton(printable.title)
            note = label(printable.purpose, "small", wrap=True)
            choice.setChecked(printable.kind == self._job.state().kind)
            choice.setAccessibleDescription(printable.purpose)
            allow(choice, printable.why_not)
            note.setIndent(scaled(24))
            group.addButton(choice, index)
            layout.addLayout(column(choice, note, spacing=0))
        group.idClicked.connect(
            self._choose(self._job.choose_kind, lambda: printables[group.checkedId()].kind)
        )
        return layout

    def _add_commands(self) -> None:
        self.footer.insertWidget(0, button("Copy as Markdown", self._copy, tip="For a forum or a wiki"))
        self.footer.insertWidget(1, button("Save as Markdown…", self._save_markdown))
        self.footer.addWidget(button("Close", self.reject))
        self.footer.addWidget(button("Save as PDF…", self._save_pdf))
        self.footer.addWidget(send := button("Print…", self._print, primary=True))
        send.setDefault(True)
        for keys, run in (
            ("Ctrl+P", self._print),
            ("Ctrl+S", self._save_pdf),
            ("Ctrl++", lambda: self.preview.step_zoom(1)),
            ("Ctrl+=", lambda: self.preview.step_zoom(1)),
            ("Ctrl+-", lambda: self.preview.step_zoom(-1)),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(guarded(self, run))

    def _choose(self, verb: Callable[[Any], None], choice: Callable[[], object]) -> Callable[..., object]:
        """A slot that hands a control's choice to the job."""

        def choose() -> None:
            verb(choice())
            self.show_state(self._job.state())

        return guarded(self, choose)

    def redraw(self, state: PrintState) -> None:
        self._waiting = self._job.documents()
        self.preview.clear()
        self._show_next()
        allow(self._who, state.why_not_who)

    def _show_next(self) -> None:
        """Adds the next document's pages: one at a time, so that a large party holds nothing up."""
        if document := next(self._waiting, None):
            self.preview.add_pages(paginate([document], size_of(self._job.state().paper)))
            self._next.start()
        self._count.setText(counted(len(self.preview.pages), "page") + (" so far…" if document else ""))

    @property
    def _documents(self) -> list[Document]:
        return list(self._job.documents())

    def _print(self) -> None:
        # Print support is slow to load, and many only ever save a PDF.
        from cran_desktop.views.dialogs.printing.printer import ask_and_print

        if count := ask_and_print(self, self._job.file_name, self._documents, self._job.state().paper):
            toast(self, f"Sent {counted(count, 'page')} to the printer.", "good")

    def _save_pdf(self) -> None:
        if path := ask_to_save(self, "Save as PDF", self._job.file_name, ".pdf", "PDF"):
            with busy():
                write_pdf(path, self._documents, self._job.state().paper)
            toast(self, f"Saved {path.name}.", "good")

    def _save_markdown(self) -> None:
        if path := ask_to_save(self, "Save as Markdown", self._job.file_name, ".md", "Markdown"):
            done = self._job.save_markdown(path)
            toast(self, done.text, done.tone)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._job.markdown())
        toast(self, "Copied as Markdown.", "good")


def preview_sheet(parent: QWidget, workspace: Workspace, sheet: Sheet) -> None:
    """Opens the preview with one sheet."""
    PrintDialog(parent, PrintJob(workspace, window_of(parent).preferences, sheet.id)).open()


def preview_campaign(window: AppWindow) -> None:
    """Opens the preview with the sheet that is on show, or else with the whole party's."""
    flush_typing()
    shown = window.current_screen.sheet_id if window.current_screen else ""
    PrintDialog(window, PrintJob(window.workspace, window.preferences, shown)).open()
