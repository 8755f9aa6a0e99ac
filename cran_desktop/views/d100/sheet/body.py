"""The sheet itself: characteristics on the left, lists in the middle, wounds and attacks on the right."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from cran_desktop.rules.core.explained import Sum, size_term
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import arms, creation, legality, stats
from cran_desktop.rules.d100.combat import attack
from cran_desktop.rules.d100.entries import CHARACTERISTICS
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.d100.life import LifeStory
from cran_desktop.views.d100.sheet import dialogs
from cran_desktop.views.d100.sheet.gear import GearPage
from cran_desktop.views.d100.sheet.harm import AttacksCard, WoundsCard
from cran_desktop.views.d100.sheet.skills import SkillsPage
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    Card,
    Chips,
    ExplainedNumber,
    LazyPages,
    button,
    column,
    flush_typing,
    holder,
    label,
    row,
    scrolled,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.cards import HistoryList, Notes

TABS = {"skills": "Skills", "gear": "Gear", "life": "Careers", "notes": "Notes", "history": "History"}
OBJECT_TABS = ("notes", "history")
MOST_TILES = 6
SCORES_WIDTH = 200  # Enough for the longest of the nine names.


class _Score(ExplainedNumber):
    """A characteristic on one line, with its Roll button."""

    def __init__(self, roll: QWidget) -> None:
        super().__init__("")
        self.roll = roll
        line = self.layout()
        assert isinstance(line, QBoxLayout)
        line.setDirection(QBoxLayout.Direction.RightToLeft)
        line.insertWidget(0, roll)
        line.setStretchFactor(self.caption, 1)
        line.setSpacing(6)
        line.setContentsMargins(10, 6, 6, 6)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        set_role(self.caption, "strong")
        set_role(self.number, "subtitle")


class SheetBody(QWidget):
    def __init__(self, model: D100Sheet, preferences: Preferences) -> None:
        super().__init__()
        self._model = model
        self._tab = ""
        self.scores = {
            key: _Score(button("Roll", partial(dialogs.open_roll, self, model, preferences, key), small=True))
            for key in CHARACTERISTICS
        }
        self._problems = label(role="warn", wrap=True)
        self._pace = label(role="small", wrap=True)
        self._late_die = button("Roll the missing d10", model.roll_dice)
        self._left = Card("Characteristics")
        self._left.body.addWidget(
            scrolled(
                column(*self.scores.values(), self._problems, self._late_die, STRETCH, self._pace, spacing=5)
            )
        )
        self.tiles = [ExplainedNumber("") for _ in range(MOST_TILES)]
        top = Card()
        lists = Card()
        top.body.addLayout(row(*self.tiles, spacing=6))
        self.tabs = Chips("Pages")
        self.tabs.chosen.connect(self._turn_to)
        self.pages: LazyPages[Any] = LazyPages(
            self.tabs,
            {
                "skills": partial(SkillsPage, model, preferences),
                "gear": partial(GearPage, model),
                "life": partial(LifeStory, model),
                "notes": partial(Notes, model),
                "history": partial(HistoryList, model),
            },
        )
        lists.body.addWidget(self.tabs)
        lists.body.addWidget(self.pages, 1)
        self.wounds = WoundsCard(model)
        self.attacks = AttacksCard(model)
        self._right = scrolled(column(self.wounds, (self.attacks, 1), spacing=CARD_GAP))
        middle = holder(column(top, (lists, 1), spacing=CARD_GAP))
        # By shares alone, so that larger text does not squeeze the middle out.
        for part in (self._left, middle, self._right):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setLayout(row((self._left, 23), (middle, 58), (self._right, 30), spacing=CARD_GAP))

    def _turn_to(self, tab: str) -> None:
        flush_typing()
        self._tab = tab
        self.refresh()

    def refresh(self) -> None:
        sheet = self._model.sheet
        self._left.setVisible(not sheet.is_object)
        self._show_scores()
        self._show_tiles()
        tabs = (
            OBJECT_TABS if sheet.is_object else [key for key in TABS if key != "life" or sheet.scores is None]
        )
        usual = "gear" if creation.being_created(sheet) else tabs[0]
        tab = self._tab if self._tab in tabs else usual
        self.tabs.set_options([(key, TABS[key]) for key in tabs], tab)
        self.pages.show_page(tab)
        self.first_stop = self.pages.page(tab).add if tab == "gear" else self.tabs.chip(tab)
        self.wounds.refresh()
        self.attacks.setVisible(not sheet.is_object)
        self.attacks.refresh()
        self._left.setMinimumWidth(scaled(SCORES_WIDTH))
        self._right.setMinimumWidth(self._right.minimumSizeHint().width())

    def _show_scores(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        names = stats.characteristic_names(campaign)
        for key, score in self.scores.items():
            score.setVisible(key in names)
            if key in names:
                score.caption.setText(names[key])
                score.roll.setAccessibleName(f"Roll {names[key]}")
                score.set_sum(stats.characteristic(campaign, sheet, key))
        walk = campaign.number("walk")
        self._pace.setText(f"Size {plain(sheet.size)} m. Walks {walk} m a round.")
        problems = [] if creation.being_created(sheet) else legality.problems(campaign, sheet)
        self._problems.setText("\n".join(one.text for one in problems))
        self._problems.setVisible(bool(problems))
        self._late_die.setVisible(
            bool(problems and sheet.scores is None and creation.unrolled(campaign, sheet))
        )

    def _show_tiles(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        speed = stats.running_speed(campaign, sheet)
        armour = stats.armour(campaign, sheet)
        numbers: list[tuple[str, Sum, str]]
        if sheet.is_object:
            size = f"{plain(sheet.size)} m"
            to_hit = Sum.of(size_term(sheet.size), attack.size_modifier(campaign, sheet.size))
            numbers = [
                ("Structure", Sum.of(message("d100.term.structure", "structure"), sheet.structure), ""),
                ("Armour", armour, ""),
                ("Speed, km/h", speed, ""),
                (f"To hit it, at size {size}", to_hit, ""),
            ]
        else:
            numbers = [("Age", stats.age(campaign, sheet), "")] if sheet.scores is None else []
            numbers += [
                ("Run", speed, "m"),
                ("Move + act", stats.acting_speed(campaign, sheet), "m"),
                ("Armour", armour, ""),
                ("Resists", arms.resistance(campaign, sheet).rating, ""),
                ("Heals/day", stats.healing_rate(campaign, sheet), ""),
            ]
        for place, tile in enumerate(self.tiles):
            tile.setVisible(place < len(numbers))
        for tile, (caption, total, unit) in zip(self.tiles, numbers, strict=False):
            tile.caption.setText(caption)
            tile.set_sum(total, f"{plain(total.value)} {unit}".strip())
