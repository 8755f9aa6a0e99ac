"""A character's written history: where they grew up, and each term that they served."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from cran_desktop.rules.d100 import careers
from cran_desktop.rules.d100.careers import Chapter
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.views.kit import STRETCH, ElidedLabel, button, clear, column, divider, label, row, scrolled
from cran_desktop.views.theme import scaled


class LifeStory(QWidget):
    """With `editable`, a term can be dropped."""

    def __init__(self, model: D100Sheet, editable: bool = False) -> None:
        super().__init__()
        self._model, self._editable = model, editable
        self._shown: object = None
        self._lines = column(spacing=6)
        self.setLayout(column(scrolled(column(self._lines, STRETCH))))

    def refresh(self) -> None:
        campaign, sheet = self._model.campaign, self._model.sheet
        story = careers.upbringing(campaign, sheet), careers.life_story(campaign, sheet)
        if story == self._shown:
            return
        upbringing, terms = self._shown = story
        clear(self._lines)
        self._lines.addLayout(_chapter(upbringing))
        for index, chapter in enumerate(terms):
            name = f"Drop the term as {chapter.career}, {chapter.ages}"
            drop = (
                [
                    button(
                        "×", partial(self._model.drop_term, index), small=True, flat=True, name=name, tip=name
                    )
                ]
                if self._editable
                else []
            )
            self._lines.addWidget(divider())
            self._lines.addLayout(_chapter(chapter, *drop))
        if not terms:
            advice = (
                "No career yet. Most characters serve two to four terms." if self._editable else "No career."
            )
            self._lines.addWidget(divider())
            self._lines.addWidget(label(advice, "muted", wrap=True))


def _chapter(chapter: Chapter, *controls: QWidget) -> QLayout:
    ages = label(chapter.ages, "accent")
    ages.setMinimumWidth(scaled(48))
    return column(
        row(ages, (ElidedLabel(chapter.career, "strong"), 1), *controls),
        label(chapter.learnt, "small", wrap=True),
        spacing=2,
    )
