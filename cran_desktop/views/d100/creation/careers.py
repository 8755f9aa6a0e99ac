"""The third step: career terms, each with its gains and its price shown before it is taken."""

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.core.text import MAX_NAME, sort_key
from cran_desktop.rules.d100.character import careers
from cran_desktop.rules.d100.character.careers import TermOffer
from cran_desktop.rules.d100.character.sheet import CareerTerm
from cran_desktop.rules.d100.entries import Career, Skill
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.views.d100.life import LifeStory
from cran_desktop.views.d100.lists import campaign_list
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    Card,
    ElidedLabel,
    Row,
    SimpleTable,
    allow,
    button,
    clear,
    column,
    label,
    row,
    scrolled,
    set_role,
)
from cran_desktop.views.kit.theme import scaled


class CareersStep(QWidget):
    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self._model = model
        self._sheet_id = ""
        self.list = campaign_list("Careers", ["Career", "Teaches most"], stretch=1)
        self.list.chosen.connect(self._show_offer)
        self.list.opened.connect(self._opened)
        self._name = ElidedLabel(role="title")
        self._about = label(role="muted", wrap=True)
        self._asked: list[Skill] = []
        self._specialities: dict[str, QLineEdit] = {}
        self._open = column()
        self.gains = SimpleTable("Skills gained", ["Skill", "Gain", "Rating"], right=[1, 2], fit_to_rows=True)
        self._capped = label(role="warn", wrap=True)
        self._age = label(role="subtitle")
        self._losses = label(wrap=True)
        self._take = button("Serve this term", self._serve, primary=True, tip="Or press Enter in the list.")
        self.story = LifeStory(model, editable=True)
        choose = Card("Choose a career")
        offer = Card()
        self._life = Card()
        choose.body.addWidget(self.list)
        gains = column(self._name, self._about, self._open, self.gains, self._capped, STRETCH)
        offer.body.addWidget(scrolled(gains), 1)
        offer.body.addLayout(column(label("The price", "heading"), self._age, self._losses, spacing=3))
        offer.body.addWidget(self._take)
        self._life.body.addWidget(self.story)
        for card in (choose, offer, self._life):
            card.setMinimumWidth(scaled(220))
        self.setLayout(row((choose, 1), (offer, 1), (self._life, 1), spacing=CARD_GAP))
        self.first_stop = self.list.search

    def refresh(self) -> None:
        campaign = self._model.campaign
        if self._sheet_id != self._model.id:
            self._sheet_id = self._model.id
            self.list.search.clear()
        offered = sorted(campaign.offered(Career), key=lambda one: sort_key(one.name))
        taught = {one: ", ".join(map(campaign.name_of, one.skills)) for one in offered}
        self.list.set_rows(
            Row(
                one.id,
                [one.name, names.partition(", ")[0]],
                {0: f"{one.description}\n{names}".strip(), 1: names},
                {1: "muted"},
                words=(one.name, one.description, names),
            )
            for one, names in taught.items()
        )
        self._life.set_title(f"Their life so far: {counted(len(self._model.sheet.terms), 'term')}")
        self.story.refresh()
        self._show_offer()

    def _term(self) -> CareerTerm:
        typed = {skill: field.text() for skill, field in self._specialities.items()}
        return careers.term_of(self._model.campaign, self._model.sheet, self.list.key, typed)

    def _show_offer(self) -> None:
        campaign = self._model.campaign
        career = campaign.find(Career, self.list.key)
        self._name.setText(career.name if career else "No career is chosen")
        self._about.setText(career.description if career else "")
        self._ask_for(careers.choices(campaign, career.id) if career else [])
        if career:
            allow(self._take, careers.why_not_serve(campaign, self._model.sheet, self._term()))
            self._show_numbers(careers.offer(campaign, self._model.sheet, self._term()))
        else:
            allow(self._take, "Choose a career first.")
            self.gains.set_rows([])
            for line in (self._capped, self._age, self._losses):
                line.clear()

    def _show_numbers(self, offer: TermOffer) -> None:
        self.gains.set_rows(
            Row(
                one.name,
                [one.name, signed(one.after - one.before), f"{plain(one.before)} → {plain(one.after)}"],
                tones={1: "good" if one.after > one.before else "muted"},
            )
            for one in offer.gains
        )
        limit = self._model.campaign.number("career_limit")
        self._capped.setText(
            f"At the limit of {limit} career points: {', '.join(offer.capped)}." if offer.capped else ""
        )
        self._age.setText(f"Age {offer.age.before} → {offer.age.after}")
        losses = ", ".join(f"{one.name} {signed(one.after - one.before)}" for one in offer.losses)
        self._losses.setText(losses or "Still young: no characteristic is lowered.")
        set_role(self._losses, "warn" if losses else "muted")

    def _ask_for(self, specialised: list[Skill]) -> None:
        if specialised == self._asked:
            return
        self._asked = specialised
        self._specialities = {}
        clear(self._open)
        before: QWidget = self.list.table
        for skill in specialised:
            field = self._specialities[skill.id] = QLineEdit(
                maxLength=MAX_NAME, placeholderText="Type its name"
            )
            field.setAccessibleName(f"{skill.name}: which?")
            field.textEdited.connect(self._show_offer)
            field.returnPressed.connect(self._opened)
            self._open.addLayout(row(ElidedLabel(f"{skill.name}: which?"), (field, 1)))
            QWidget.setTabOrder(before, field)
            before = field

    def _opened(self) -> None:
        """Enter goes to a speciality that is still to be named, and after the last serves the term."""
        if unnamed := [field for field in self._specialities.values() if not field.text().strip()]:
            unnamed[0].setFocus()
        else:
            self._take.click()

    def _serve(self) -> None:
        """Enter then serves the same again, and typing looks for another."""
        self._model.add_term(self._term())
        self.list.search.setFocus()
        self.list.search.selectAll()
        self.story.show_latest()
