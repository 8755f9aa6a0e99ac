"""The menu of campaigns, and the dialogs that start and rename one."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu

from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.viewmodels.campaign.starter_updates import UPDATES_COMMAND, why_no_updates
from cran_desktop.viewmodels.shell.campaign_menu import campaign_menu_state, delete_campaign
from cran_desktop.viewmodels.shell.new_campaign import NewCampaignForm, NewCampaignState
from cran_desktop.views.dialogs.starter_updates import review_starter_updates
from cran_desktop.views.kit import Chips, Dialog, Pane, add_action, check, label, toast
from cran_desktop.views.shared.window import AppWindow


def fill_campaign_menu(window: AppWindow, menu: QMenu) -> None:
    """Fills a menu with the campaigns to switch to, and the commands that start, rename and delete one."""
    campaigns = window.campaigns
    state = campaign_menu_state(campaigns)
    current = state.current
    for one in state.listed:
        action = add_action(menu, one.text, partial(campaigns.open, one.info))
        action.setCheckable(True)
        action.setChecked(current is not None and one.info.id == current.id)
    menu.addSeparator()
    add_action(menu, "New campaign…", partial(ask_for_campaign, window))
    if current:
        add_action(menu, "Rename this campaign…", partial(_ask_for_name, window, current))
        add_action(menu, "Delete this campaign", lambda: toast(window, delete_campaign(campaigns, current)))
        review = partial(review_starter_updates, window, window.workspace)
        add_action(menu, UPDATES_COMMAND, review, why_no_updates(window.workspace))
    if state.deleted:
        submenu = menu.addMenu("Bring back a deleted campaign")
        for one in state.deleted:
            add_action(submenu, one.text, partial(campaigns.open, one.info))


def ask_for_campaign(window: AppWindow, system: str = "") -> None:
    """Opens the dialog that starts a campaign, with a rule system chosen."""
    NewCampaignDialog(window, NewCampaignForm(window.campaigns, system)).open()


def _add_name_field(dialog: Dialog, text: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName("Name")
    dialog.body.addWidget(label("Name", "heading"))
    dialog.body.addWidget(field)
    return field


def _ask_for_name(window: AppWindow, info: CampaignInfo) -> None:
    dialog = Dialog(window, "Rename the campaign")
    name = _add_name_field(dialog, info.name)
    name.selectAll()
    dialog.add_buttons("Rename", lambda: window.campaigns.rename(name.text()))
    dialog.open()


class NewCampaignDialog(Dialog, Pane[NewCampaignState]):
    """Asks for a new campaign's name, its rules, and what it starts from."""

    def __init__(self, window: AppWindow, form: NewCampaignForm) -> None:
        super().__init__(window, "New campaign")
        self._form = form
        self.name = _add_name_field(self)
        self.name.setPlaceholderText("What your group calls it")
        self.system = Chips("Rules")
        self.source = Chips("Start from")
        self._about = label(role="muted", wrap=True)
        self._party = check(
            "With its ready characters as the party", tip="For players who make none of their own."
        )
        for widget in (
            label("Rules", "heading"),
            self.system,
            label("Start from", "heading"),
            self.source,
            self._about,
            self._party,
        ):
            self.body.addWidget(widget)
        self.system.chosen.connect(self._choose_system)
        self.source.chosen.connect(self._choose_source)
        self.add_buttons("Start the campaign", lambda: form.start(self.name.text(), self._party.isChecked()))
        self.show_state(form.state)

    def _choose_system(self, key: str) -> None:
        self._form.system = key
        self.show_state(self._form.state)

    def _choose_source(self, key: str) -> None:
        self._form.source = key
        self.show_state(self._form.state)

    def redraw(self, state: NewCampaignState) -> None:
        self.system.set_options(state.systems, state.system)
        self.system.setEnabled(state.can_choose_system)
        self.source.set_options(state.sources, state.source)
        self._about.setText(state.about_source)
        self._party.setVisible(state.offers_party)
