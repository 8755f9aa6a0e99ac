"""The end of the evening: a rating for each character, and the exp that it is worth."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.session import experience
from cran_desktop.viewmodels.cran.checks import grant_awards
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    Chips,
    ElidedLabel,
    Pool,
    allow,
    button,
    column,
    label,
    row,
    scrolled,
    set_role,
    set_tip,
    toast,
)
from cran_desktop.views.kit.theme import scaled


class _Rated(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "tile")
        self.name = ElidedLabel(role="strong")
        self.standing = ElidedLabel(role="small")
        self.ratings = Chips()
        self.award = label(role="subtitle")
        self.award.setMinimumWidth(scaled(76))
        self.award.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(
            row((column(self.name, self.standing, spacing=1), 1), self.ratings, self.award, margin=9)
        )


class AwardPanel(QWidget):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self._workspace = workspace
        self._ratings: dict[str, int] = {}
        self._party: list[Character] = []
        self._rows = Pool(self._make_row)
        self._list = column(spacing=6)
        self._hint = label(role="muted", wrap=True)
        self._title = label(role="title")
        self._go = button("Grant the awards", self._grant, primary=True)
        alike = (
            button(str(rating), partial(self._rate_all, rating), name=f"Rate everyone {rating}")
            for rating in experience.RATINGS
        )
        self.setLayout(
            column(
                self._title,
                self._hint,
                (scrolled(column(self._list, STRETCH)), 1),
                row(label("Rate everyone"), *alike, STRETCH, self._go),
            )
        )

    def refresh(self) -> None:
        campaign = self._workspace.campaign
        self._party = self._workspace.sheets("party")
        self._title.setText(f"The end of evening {campaign.info.evening}")
        self._hint.setText(
            "Rate each character from 1 (poor) to 4 (excellent). The award grows with the exp that they already have."
            if self._party
            else "There is nobody to award yet. Make the party on the Characters screen."
        )
        for rated, character in self._rows.show_for(self._party):
            self._show(rated, character)
        allow(self._go, "" if self._chosen() else "Rate at least one character.")

    def _make_row(self, index: int) -> _Rated:
        rated = _Rated()
        rated.ratings.chosen.connect(lambda key: self._rate(index, int(key)))
        self._list.addWidget(rated)
        return rated

    def _show(self, rated: _Rated, character: Character) -> None:
        campaign = self._workspace.campaign
        rating = self._ratings.get(character.id, 0)
        exp = points.exp(campaign, character)
        granted = experience.awarded_tonight(campaign, character)
        worth = {one: points.award(campaign, character, one) for one in experience.RATINGS}
        rated.name.setText(character.name)
        standing = f"{exp.total} exp in all, {plain(exp.left)} unspent"
        rated.standing.setText(f"Already given {granted} this evening · {standing}" if granted else standing)
        set_role(rated.standing, "warn" if granted else "small")
        options = [
            (str(one), str(one), f"{word.capitalize()}: {worth[one]} exp")
            for one, word in experience.RATINGS.items()
        ]
        rated.ratings.set_options([("0", "–", "No award"), *options], str(rating))
        for key in ("0", *map(str, experience.RATINGS)):
            name = f"Rate {character.name} {key}" if int(key) else f"No award for {character.name}"
            rated.ratings.chip(key).setAccessibleName(name)
        rated.award.setText(f"+{worth[rating]} exp" if rating else "")
        set_tip(
            rated.award,
            f"{campaign.text('award')}, with rating {rating} and exp {exp.total}" if rating else "",
        )

    def _chosen(self) -> dict[str, int]:
        return {one.id: self._ratings[one.id] for one in self._party if self._ratings.get(one.id)}

    def _rate(self, index: int, rating: int) -> None:
        self._ratings[self._party[index].id] = rating
        self.refresh()

    def _rate_all(self, rating: int) -> None:
        self._ratings = {one.id: rating for one in self._party}
        self.refresh()

    def _grant(self) -> None:
        grant_awards(self._workspace, self._chosen())
        self._ratings = {}
        self.refresh()
        toast(self, "The awards are granted. “Next evening” in the journal begins a new page.", "good")
