"""The campaign at a glance: its name, what it holds, and its commands."""

from functools import partial

from PySide6.QtWidgets import QMenu

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.contents import describe, sections
from cran_desktop.viewmodels.campaign.house_rules import SUBJECT, shown
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.dialogs.campaigns import fill_campaign_menu
from cran_desktop.views.dialogs.files.exporting import export_players_pack
from cran_desktop.views.kit import (
    CARD_GAP,
    BoundLine,
    BoundText,
    Card,
    Row,
    SimpleTable,
    button,
    column,
    flow,
    label,
    menu_button,
    row,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.campaign import spreadsheets
from cran_desktop.views.screens.campaign.page import CampaignPage
from cran_desktop.views.shared.window import window_of


class OverviewPage(CampaignPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.name = BoundLine("Name of the campaign", lambda text: describe(workspace, name=text.strip()))
        set_role(self.name, "title")
        self.description = BoundText(
            "Description",
            lambda text: describe(workspace, description=text),
            "" if self.read_only else "What is this campaign about? Your players see this in their pack.",
        )
        self.description.setFixedHeight(scaled(96))
        self.name.setReadOnly(self.read_only)
        self.description.setReadOnly(self.read_only)
        system = workspace.system
        credit = f"{system.title}, by {system.author}"
        if self.read_only:
            credit += " · a player’s copy, to read only"
        about = Card()
        top = row((self.name, 1), menu_button("Campaigns", self._fill_campaigns))
        if not self.read_only:
            tip = "The lists and house rules, without your secrets, as a file for your players."
            top.addWidget(
                button("Players’ pack…", partial(export_players_pack, self, workspace), primary=True, tip=tip)
            )
        about.body.addLayout(top)
        about.body.addWidget(label(credit, "muted", wrap=True))
        about.body.addWidget(self.description)
        self.contents = SimpleTable("Contents", ["", "", ""], stretch=2, right=[1])
        self.house = SimpleTable(
            "Changed rules", ["", ""], stretch=1, empty_text="None: it plays by the rules as they come."
        )
        contents = Card("What it holds")
        house = Card("House rules")
        for card, table in ((contents, self.contents), (house, self.house)):
            card.body.addWidget(table)
            table.opened.connect(self._open)
            table.clicked.connect(lambda _, table=table: self._open(table.chosen_key()))
        side = column((house, 1), spacing=CARD_GAP)
        if not self.read_only:
            side.addWidget(self._spreadsheets())
        self.setLayout(column(about, (row((contents, 3), (side, 2), spacing=CARD_GAP), 1), spacing=CARD_GAP))

    def _spreadsheets(self) -> Card:
        card = Card("Spreadsheets")
        text = "Any list can be filled from CSV, TSV, XLSX or ODS. Export one to see its headings."
        card.body.addWidget(label(text, "muted", wrap=True))
        commands = {
            "Import a file…": spreadsheets.import_file,
            "Paste cells…": spreadsheets.paste,
            "Export all lists…": spreadsheets.export,
        }
        card.body.addLayout(
            flow(*(button(text, partial(run, self, self.workspace, None)) for text, run in commands.items()))
        )
        return card

    def _fill_campaigns(self, menu: QMenu) -> None:
        fill_campaign_menu(window_of(self), menu)

    def _open(self, subject: str) -> None:
        self.workspace.revealed.emit(ScreenLink("campaign", subject))

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        self.name.show_text(campaign.info.name)
        self.description.show_text(campaign.info.description)
        self.contents.set_rows(
            Row(f"{one.key}/", [one.title, f"{one.count:,}", one.examples], tones={2: "muted"})
            for one in sections(self.workspace)
            if one.is_list
        )
        self.house.set_rows(
            Row(f"{SUBJECT}/{key}", [setting.label, shown(setting, campaign.value(key))])
            for key, setting in campaign.settings.items()
            if key in campaign.info.house
        )
