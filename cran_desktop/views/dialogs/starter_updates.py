"""The list of what a newer starter has for the campaign."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from cran_desktop.rules.core.formatting import counted
from cran_desktop.viewmodels.campaign.starter_updates import StarterReview, UpdateLine, UpdateSection
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.dialogs.files.notices import paragraph
from cran_desktop.views.kit import (
    STRETCH,
    Caption,
    Card,
    Dialog,
    Tabs,
    allow,
    busy,
    button,
    column,
    holder,
    row,
    scrolled,
    set_role,
    toast,
)
from cran_desktop.views.kit.theme import scaled

_NAME_WIDTH = 190


def review_starter_updates(parent: QWidget, workspace: Workspace) -> None:
    """Opens the list, or says that there is nothing in it."""
    with busy():
        review = StarterReview(workspace)
        if review.sections:
            StarterUpdatesDialog(parent, review).open()
        else:
            toast(parent, "The starter has nothing new for this campaign.")


class StarterUpdatesDialog(Dialog):
    """A tab each for what is new, changed, deleted and the GM's own, with a tick on each line that can be taken."""

    def __init__(self, parent: QWidget, review: StarterReview) -> None:
        super().__init__(parent, "Updates from the starter")
        self._review = review
        self._ticks: dict[str, QCheckBox] = {}
        self.tabs = Tabs("Kinds of update")
        for section in review.sections:
            self.tabs.addTab(self._page(section), section.title)
        self.body.addWidget(
            paragraph(
                "Nothing that you have changed is overwritten, and your party’s sheets stay as they are."
            )
        )
        self.body.addWidget(self.tabs, 1)
        window = parent.window()
        self.add_buttons("Take", lambda: toast(window, review.take()))
        self._show_ticks()
        self.resize(min(scaled(900), window.width() - 40), min(scaled(820), window.height() - 40))
        self.tabs.tabBar().setFocus()

    def _page(self, section: UpdateSection) -> QWidget:
        top = row((paragraph(section.advice, "muted"), 1))
        can_take = section.key != "kept"
        if can_take:
            for text, on in (("Tick all", True), ("Tick none", False)):
                top.addWidget(button(text, partial(self._tick, section.keys, on), small=True))
        cards = []
        for title, lines in section.lists.items():
            cards.append(Card(title))
            for line in lines:
                cards[-1].body.addLayout(self._line(line, can_take))
        listed = scrolled(column(*cards, STRETCH))
        listed.setAccessibleName(section.title)
        listed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        page = column(top, (listed, 1))
        page.setContentsMargins(0, scaled(8), 0, 0)
        return holder(page)

    def _line(self, line: UpdateLine, can_take: bool) -> QLayout:
        heads: list[QWidget] = []
        if can_take:
            tick = self._ticks[line.key] = QCheckBox()
            tick.clicked.connect(lambda on: self._tick([line.key], on))
            heads = [tick, Caption(tick, line.name)]
            tick.setAccessibleDescription(f"{line.flag} {line.detail}".strip())
        else:
            heads = [paragraph(line.name)]
        set_role(heads[-1], "strong")
        heads[-1].setFixedWidth(scaled(_NAME_WIDTH))
        told = column(paragraph(line.detail, "muted"), STRETCH, spacing=0)
        # Level with the tick, which is taller than a line of text.
        heads[-1].setContentsMargins(0, scaled(2), 0, 0)
        told.setContentsMargins(0, scaled(2), 0, 0)
        if line.flag:
            told.insertWidget(0, paragraph(f"⚠ {line.flag}", "warn"))
        laid_out = row(*heads, (told, 1), spacing=4)
        for head in heads:
            laid_out.setAlignment(head, Qt.AlignmentFlag.AlignTop)
        return laid_out

    def _tick(self, keys: list[str], on: bool) -> None:
        self._review.tick(keys, on)
        self._show_ticks()

    def _show_ticks(self) -> None:
        ticked = self._review.ticked
        for key, tick in self._ticks.items():
            tick.setChecked(key in ticked)
        for place, section in enumerate(self._review.sections):
            share = "" if section.key == "kept" else f"{len(ticked.intersection(section.keys))} of "
            self.tabs.setTabText(place, f"{section.title} · {share}{len(section.keys)}")
        self.ok.setText(f"Take {counted(len(ticked), 'update')}")
        allow(self.ok, "" if ticked else "Nothing is ticked.")
