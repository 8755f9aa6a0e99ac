"""The second step: where the character grew up, and in which language."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100.character import creation, skills
from cran_desktop.rules.d100.entries import Culture, Grant
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.views.kit import (
    CARD_GAP,
    BoundLine,
    Card,
    ElidedLabel,
    Row,
    SimpleTable,
    attempt,
    clear,
    column,
    holder,
    label,
    row,
)


class CultureStep(QWidget):
    passed = Signal()

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self._model = model
        empty = "This campaign has no culture yet. The GM adds them on the Campaign screen."
        self.table = SimpleTable(
            "Cultures", ["Culture", "Language", "What it is like"], stretch=2, empty_text=empty
        )
        self.table.chosen.connect(lambda key: attempt(self, lambda: model.set_culture(key)))
        self.table.opened.connect(self._opened)
        self._name = ElidedLabel(role="title")
        self._about = label(role="muted", wrap=True)
        self.language = BoundLine("Native language", model.set_language)
        self._grants: list[Grant] = []
        self._specialities: dict[str, BoundLine] = {}
        self._open = column()
        self._choices = holder(column(row(label("Native language"), (self.language, 1)), self._open))
        self.gains = SimpleTable("Skills from the culture", ["Skill", "Culture", "Rating"], right=[1, 2])
        choose = Card("Choose where they grew up")
        chosen = Card()
        choose.body.addWidget(self.table)
        for part in (self._name, self._about, self._choices):
            chosen.body.addWidget(part)
        chosen.body.addWidget(self.gains, 1)
        self.setLayout(row((choose, 3), (chosen, 2), spacing=CARD_GAP))
        self.first_stop = self.table

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        self.table.set_rows(
            Row(
                one.id,
                [one.name + (" ✓" if one.id == sheet.culture else ""), one.language, one.description],
                tones={2: "muted"},
            )
            for one in campaign.offered(Culture)
        )
        self.table.choose(sheet.culture)
        culture = campaign.find(Culture, sheet.culture)
        self._name.setText(culture.name if culture else "No culture yet")
        self._about.setText(
            culture.description if culture else "Click one on the left to see what it teaches."
        )
        self._choices.setVisible(culture is not None)
        self.language.setPlaceholderText(culture.language if culture else "")
        self.language.show_text(sheet.language)
        self._show_specialities()
        points = skills.culture_points(campaign, sheet)
        self.gains.set_rows(
            Row(
                str(key),
                [skills.title(campaign, key), signed(points[key]), plain(rating.value)],
                {2: str(rating)},
                {1: "good"},
            )
            for key, rating in skills.ratings(campaign, sheet, list(points)).items()
        )

    def _opened(self) -> None:
        """Enter goes to a speciality that is still to be named, and after the last to the next step."""
        if unnamed := [field for field in self._specialities.values() if not field.text().strip()]:
            unnamed[0].setFocus()
        else:
            self.passed.emit()

    def _show_specialities(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        if (grants := creation.open_grants(campaign, sheet)) != self._grants:
            self._grants = grants
            self._specialities = {}
            clear(self._open)
            for skill in dict.fromkeys(grant.skill for grant in grants):
                title = f"{campaign.name_of(skill)}: which?"
                self._specialities[skill] = BoundLine(
                    title, partial(self._model.set_culture_speciality, skill)
                )
                self._specialities[skill].returnPressed.connect(self._opened)
                self._open.addLayout(row(ElidedLabel(title), (self._specialities[skill], 1)))
        for skill, field in self._specialities.items():
            field.show_text(sheet.culture_specialities.get(skill, ""))
