"""CRAN's end of the evening: a rating for each character, and the exp that it is worth."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from cran_desktop.viewmodels.cran.session.experience import (
    NO_AWARD,
    RATINGS,
    AwardState,
    ExperienceModel,
    ExperienceState,
)
from cran_desktop.views.kit import (
    STRETCH,
    Chips,
    ElidedLabel,
    Pane,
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
from cran_desktop.views.shared.tool_panel import ToolPanel


class _AwardTile(QFrame, Pane[AwardState]):
    """One character's name, rating and award."""

    def __init__(self, model: ExperienceModel) -> None:
        super().__init__()
        self._sheet_id = ""
        self.setProperty("role", "tile")
        self._name = ElidedLabel(role="strong")
        self._standing = ElidedLabel(role="small")
        self._ratings = Chips()
        self._ratings.chosen.connect(lambda key: model.rate(self._sheet_id, int(key)))
        self._award = label(role="subtitle")
        self._award.setMinimumWidth(scaled(76))
        self._award.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        who = column(self._name, self._standing, spacing=1)
        self.setLayout(row((who, 1), self._ratings, self._award, margin=9))

    def redraw(self, state: AwardState) -> None:
        self._sheet_id = state.id
        self._name.setText(state.name)
        self._standing.setText(state.standing)
        set_role(self._standing, "warn" if state.already_awarded else "small")

        options = [
            (str(rating), str(rating), worth) for rating, worth in zip(RATINGS, state.worth, strict=True)
        ]
        self._ratings.set_options([(str(NO_AWARD), "–", "No award"), *options], str(state.rating))
        self._ratings.chip(str(NO_AWARD)).setAccessibleName(f"No award for {state.name}")
        for rating in RATINGS:
            self._ratings.chip(str(rating)).setAccessibleName(f"Rate {state.name} {rating}")

        self._award.setText(state.award)
        set_tip(self._award, state.formula)


class ExperiencePanel(ToolPanel[ExperienceState]):
    """A tile for each of the party, over the buttons that rate everyone and grant the awards."""

    def __init__(self, model: ExperienceModel) -> None:
        super().__init__(model)
        self._model = model
        self._title = label(role="title")
        self._hint = label(role="muted", wrap=True)
        self._list = column(spacing=6)
        self._tiles = Pool(self._make_tile)
        everyone = [
            button(str(rating), partial(model.rate_everyone, rating), name=f"Rate everyone {rating}")
            for rating in RATINGS
        ]
        self._go = button("Grant the awards", lambda: toast(self, model.grant(), "good"), primary=True)
        foot = row(label("Rate everyone"), *everyone, STRETCH, self._go)
        self.setLayout(column(self._title, self._hint, (scrolled(column(self._list, STRETCH)), 1), foot))

    def redraw(self, state: ExperienceState) -> None:
        self._title.setText(state.title)
        self._hint.setText(state.hint)
        for tile, award in self._tiles.show_for(state.awards):
            tile.show_state(award)
        allow(self._go, state.why_not)

    def _make_tile(self, index: int) -> _AwardTile:
        tile = _AwardTile(self._model)
        self._list.addWidget(tile)
        return tile
