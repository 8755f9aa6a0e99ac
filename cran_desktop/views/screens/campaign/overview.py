"""The campaign at a glance: its name, what it holds, and its commands."""

from functools import partial

from PySide6.QtWidgets import QMenu

from cran_desktop.viewmodels.campaign import starter_updates
from cran_desktop.viewmodels.campaign.contents import OVERVIEW
from cran_desktop.viewmodels.campaign.overview import Overview, OverviewState
from cran_desktop.viewmodels.maps.ground_switch import CAMPAIGN_SWITCH, CAMPAIGN_SWITCH_TIP
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.dialogs.campaigns import fill_campaign_menu
from cran_desktop.views.dialogs.files.exporting import export_players_pack
from cran_desktop.views.dialogs.starter_updates import review_starter_updates
from cran_desktop.views.kit import (
    CARD_GAP,
    BoundLine,
    BoundText,
    Card,
    Pane,
    SimpleTable,
    button,
    check,
    column,
    label,
    menu_button,
    row,
    scrolled_page,
    set_role,
    toast,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.campaign.page import CampaignPage
from cran_desktop.views.screens.campaign.spreadsheets import SpreadsheetCommands
from cran_desktop.views.shared.window import window_of


class OverviewPage(CampaignPage, Pane[OverviewState]):
    """The first page of the Campaign screen. A click on a list or a rule opens it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.model = Overview(workspace)
        about = self._about_card(workspace)
        self.contents = SimpleTable("Contents", ["", "", ""], stretch=2, right=[1])
        self.house = SimpleTable("Rules in force", ["", ""], stretch=1)
        contents = self._table_card("What it holds", self.contents)
        rules = self._table_card("House rules", self.house)
        self._changed = label(role="muted")
        rules.header.addWidget(self._changed)
        self._updates = self._updates_card(workspace)
        tables = row((contents, 3), (rules, 2), spacing=CARD_GAP)
        cards = column(about, self._updates, (tables, 1), spacing=CARD_GAP)
        if not self.model.read_only:
            cards.addWidget(_spreadsheets_card(SpreadsheetCommands(self, workspace, OVERVIEW)))
        self.setLayout(column(scrolled_page(cards)))

    def _about_card(self, workspace: Workspace) -> Card:
        model = self.model
        self.name = BoundLine("Name of the campaign", model.rename)
        set_role(self.name, "title")
        prompt = (
            "" if model.read_only else "What is this campaign about? Your players see this in their pack."
        )
        self.description = BoundText("Description", model.describe, prompt)
        self.name.setReadOnly(model.read_only)
        self.description.setReadOnly(model.read_only)
        top = row((self.name, 1), menu_button("Campaigns", self._fill_campaigns))
        if not model.read_only:
            tip = "The lists and house rules, without your secrets, as a file for your players."
            top.addWidget(
                button("Players’ pack…", partial(export_players_pack, self, workspace), primary=True, tip=tip)
            )
        card = Card()
        card.body.addLayout(top)
        card.body.addWidget(label(model.credit, "muted", wrap=True))
        card.body.addWidget(self.description)
        self.ground = check(CAMPAIGN_SWITCH, model.use_ground, tip=CAMPAIGN_SWITCH_TIP)
        card.body.addWidget(self.ground)
        self.ground.setVisible(not model.read_only)
        return card

    def _updates_card(self, workspace: Workspace) -> Card:
        self._notice = label(wrap=True)
        review = button(
            "Review…", partial(review_starter_updates, self, workspace), name="Review the updates"
        )
        decline = button("No thanks", lambda: toast(self, starter_updates.decline(workspace)))
        card = Card()
        card.body.addLayout(row((self._notice, 1), review, decline))
        return card

    def _table_card(self, title: str, table: SimpleTable) -> Card:
        card = Card(title)
        card.body.addWidget(table)
        table.opened.connect(self.model.open)
        table.clicked.connect(lambda: self.model.open(table.chosen_key()))
        return card

    def _fill_campaigns(self, menu: QMenu) -> None:
        fill_campaign_menu(window_of(self), menu)

    def refresh(self) -> None:
        self.show_state(self.model.state())

    def redraw(self, state: OverviewState) -> None:
        self.name.show_text(state.name)
        self.description.show_text(state.description)
        self.description.setFixedHeight(scaled(72))
        self.ground.setChecked(state.uses_ground)
        self._notice.setText(state.starter_notice)
        self._updates.setVisible(bool(state.starter_notice))
        self.contents.set_rows(state.lists)
        self.house.set_rows(state.house_rules)
        self._changed.setText(f"{state.rules_changed or 'None'} changed")


def _spreadsheets_card(commands: SpreadsheetCommands) -> Card:
    tip = "Any list can be filled from CSV, TSV, XLSX, ODS or Markdown. Export one to see its headings."
    return Card(
        "Spreadsheets",
        button("Import a file…", commands.import_file, tip=tip),
        button("Paste cells…", commands.paste, tip=tip),
        button("Export all lists…", commands.export),
    )
