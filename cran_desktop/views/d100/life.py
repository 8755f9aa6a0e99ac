"""A character's written history: where they grew up, and each term that they served."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.d100.character import careers
from cran_desktop.rules.d100.character.careers import CareerRow
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.views.kit import STRETCH, ElidedLabel, button, column, divider, label, row, scrolled
from cran_desktop.views.kit.theme import scaled


class _ChapterView(QWidget):
    def __init__(self, drop: Callable[[], object] | None) -> None:
        super().__init__()
        self._ages = label(role="accent")
        self._career = ElidedLabel(role="strong")
        self._learnt = label(role="small", wrap=True)
        self.drop = button("×", drop, small=True, flat=True, tip="Drop this term")
        self._ages.setMinimumWidth(scaled(48))
        self.setLayout(
            column(row(self._ages, (self._career, 1), self.drop), self._learnt, divider(), spacing=4)
        )
        self.drop.setVisible(drop is not None)

    def show_chapter(self, chapter: CareerRow) -> None:
        self._ages.setText(chapter.ages)
        self._career.setText(chapter.career)
        self._learnt.setText(chapter.learnt)
        self.drop.setAccessibleName(f"Drop the term as {chapter.career}, {chapter.ages}")


class LifeStory(QWidget):
    """With `editable`, a term can be dropped. Rows are reused, since making widgets is what is slow."""

    def __init__(self, model: D100Sheet, editable: bool = False) -> None:
        super().__init__()
        self._model = model
        self._editable = editable
        self._views = [_ChapterView(None)]
        self._lines = column(*self._views, spacing=10)
        advice = "No career yet. Most characters serve two to four terms." if editable else "No career."
        self._none = label(advice, "muted", wrap=True)
        self._scroll = scrolled(column(self._lines, self._none, STRETCH))
        self.setLayout(column(self._scroll))

    def show_latest(self) -> None:
        bar = self._scroll.verticalScrollBar()
        QTimer.singleShot(0, self, lambda: bar.setValue(bar.maximum()))  # Once the new row has its height.

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        story = [careers.upbringing(campaign, sheet), *careers.career_history(campaign, sheet)]
        for term in range(len(self._views) - 1, len(sheet.terms)):
            self._views.append(_ChapterView(partial(self._model.drop_term, term) if self._editable else None))
            self._lines.addWidget(self._views[-1])
        for view, chapter in zip(self._views, story, strict=False):
            view.show_chapter(chapter)
        for number, view in enumerate(self._views):
            view.setVisible(number < len(story))
        self._none.setVisible(not sheet.terms)
