"""A character's written history: where they grew up, and each term that they served."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.d100.life import ChapterState, Life, LifeState
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.kit import (
    STRETCH,
    ElidedLabel,
    Pane,
    Pool,
    button,
    column,
    divider,
    label,
    row,
    scrolled,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
    tab_within,
)


class _Chapter(QWidget, Pane[ChapterState]):
    def __init__(self, drop: Callable[[], object]) -> None:
        super().__init__()
        self._ages = label(role="accent")
        self._career = ElidedLabel(role="strong")
        self._learnt = label(role="small", wrap=True)
        self.drop = button("×", drop, small=True, flat=True, tip="Drop this term")
        self._ages.setMinimumWidth(scaled(48))
        self.setLayout(
            column(row(self._ages, (self._career, 1), self.drop), self._learnt, divider(), spacing=4)
        )

    def redraw(self, state: ChapterState) -> None:
        self._ages.setText(state.ages)
        self._career.setText(state.career)
        self._learnt.setText(state.learnt)
        self.drop.setAccessibleName(f"Drop the term as {state.career}, {state.ages}")
        self.drop.setVisible(state.can_drop)


class LifeStory(QWidget, SheetPane[LifeState]):
    """A chapter for the upbringing and one for each term. With `editable`, a term can be dropped."""

    part: Life

    def __init__(self, model: D100Sheet, editable: bool = False) -> None:
        super().__init__()
        self.part = Life(model, editable)
        self._chapters = Pool(self._make_chapter)
        self._column = column(spacing=10)
        self._advice = label(role="muted", wrap=True)
        self._scroll = scrolled(column(self._column, self._advice, STRETCH))
        self.setLayout(column(self._scroll))

    def redraw(self, state: LifeState) -> None:
        for view, chapter in self._chapters.show_for(state.chapters):
            view.show_state(chapter)
        tab_within(self, [view.drop for view in self._chapters.shown])
        self._advice.setText(state.advice)
        self._advice.setVisible(bool(state.advice))

    def scroll_to_latest(self) -> None:
        bar = self._scroll.verticalScrollBar()
        QTimer.singleShot(0, self, lambda: bar.setValue(bar.maximum()))  # Once the new row has its height.

    def _make_chapter(self, index: int) -> _Chapter:
        chapter = _Chapter(partial(self.part.drop, index))
        self._column.addWidget(chapter)
        return chapter
