"""Starting, switching, copying and deleting campaigns."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QMenu

from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import Chips, Dialog, add_action, check, label, toast
from cran_desktop.views.shared.window import AppWindow

_SOURCES = {
    "starter": (
        "The starter",
        "A whole campaign to play or change: skills, gear, foes and prepared fights.",
    ),
    "bare": ("The bare rules", "The rules and their tables, with empty lists for you to fill."),
    "copy": ("A copy of this one", "Its lists, house rules, characters and fights, without its log."),
}


def play_sample(window: AppWindow, system: RuleSystem[Any]) -> None:
    window.preferences.set("screen", "fight")
    window.campaigns.start(system)


def fill_campaign_menu(window: AppWindow, menu: QMenu) -> None:
    campaigns = window.campaigns
    current = campaigns.workspace.campaign.info if campaigns.workspace else None
    for info in sorted(campaigns.listed(), key=lambda info: info.name.casefold()):
        action = add_action(menu, _listed(info), partial(campaigns.open, info))
        action.setCheckable(True)
        action.setChecked(bool(current and info.id == current.id))
    menu.addSeparator()
    add_action(menu, "New campaign…", lambda: NewCampaign(window).open())
    if current:
        add_action(menu, "Rename this campaign…", lambda: _rename(window, current))
        add_action(menu, "Delete this campaign", lambda: _delete(window, current))
    if deleted := campaigns.listed(deleted=True):
        submenu = menu.addMenu("Bring back a deleted campaign")
        for info in deleted:
            add_action(submenu, _listed(info), partial(campaigns.open, info))


def _listed(info: CampaignInfo) -> str:
    text = f"{info.name} · {SYSTEMS[info.system].title}"
    return f"{text}, player’s copy" if info.for_player else text


def _delete(window: AppWindow, info: CampaignInfo) -> None:
    window.campaigns.delete(info)
    what = f"The player's copy of “{info.name}”" if info.for_player else f"“{info.name}”"
    toast(window, f"{what} is deleted. File ▸ Campaigns can bring it back at any time.")


def _name_field(dialog: Dialog, text: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName("Name")
    dialog.body.addWidget(label("Name", "heading"))
    dialog.body.addWidget(field)
    return field


def _rename(window: AppWindow, info: CampaignInfo) -> None:
    dialog = Dialog(window, "Rename the campaign")
    name = _name_field(dialog, info.name)
    name.selectAll()
    dialog.add_buttons("Rename", lambda: window.campaigns.rename(name.text()))
    dialog.open()


class NewCampaign(Dialog):
    def __init__(self, window: AppWindow, system: str = "") -> None:
        super().__init__(window, "New campaign")
        self._window = window
        self._campaigns = window.campaigns
        self.name = _name_field(self)
        self.name.setPlaceholderText("What your group calls it")
        self.source = Chips("Start from")
        self.system = Chips("Rules")
        sources = [
            (key, *texts) for key, texts in _SOURCES.items() if key != "copy" or window.campaigns.workspace
        ]
        self.source.set_options(sources, "starter")
        self.system.set_options(
            [(one.key, one.title, f"By {one.author}") for one in SYSTEMS.values()],
            system or next(iter(SYSTEMS)),
        )
        self._about = label(role="muted", wrap=True)
        for widget in (label("Rules", "heading"), self.system, label("Start from", "heading"), self.source):
            self.body.addWidget(widget)
        self._party = check(
            "With its ready characters as the party", tip="For players who make none of their own."
        )
        self.body.addWidget(self._about)
        self.body.addWidget(self._party)
        self.source.chosen.connect(self._describe)
        self._describe("starter")
        self.add_buttons("Start the campaign", self._start)

    def _describe(self, source: str) -> None:
        self._about.setText(_SOURCES[source][1])
        self._party.setVisible(source == "starter")
        self.system.setEnabled(source != "copy")
        if source == "copy" and self._campaigns.workspace:
            self.system.set_chosen(self._campaigns.workspace.system.key)

    def _start(self) -> None:
        source = self.source.chosen_key()
        open_now = self._campaigns.workspace
        if source == "copy" and open_now:
            self._campaigns.copy(open_now.campaign.info, self.name.text())
        else:
            system = SYSTEMS[self.system.chosen_key()]
            self._campaigns.start(system, self.name.text(), source == "bare", self._party.isChecked())
        self._window.reveal(ScreenLink("campaign"))
