"""The page of house rules: what each is now, where it came from, and whom a change touches."""

from dataclasses import dataclass

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import matches
from cran_desktop.rules.model.settings import Setting, Value
from cran_desktop.viewmodels.campaign.entry_usage import EntryUsage
from cran_desktop.viewmodels.campaign.list_page import ListPageModel, Rows
from cran_desktop.viewmodels.campaign.rule_value import RuleValue, shown, with_values, write_rules
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

_ORIGINS = {"author": "author’s", "starter": "starter", "house": "house"}
_ORIGIN_TIPS = {
    "author": "As the system’s author wrote it.",
    "starter": "This app’s value, where the author left a gap.",
    "house": "Changed for this campaign.",
}


@dataclass(frozen=True)
class RuleFilter:
    """Which rules are listed: one `group` or with "" all, and perhaps only those that were changed."""

    group: str = ""
    only_house: bool = False


@dataclass(frozen=True)
class RuleState:
    """What stands round the chosen rule's editor."""

    group: str
    title: str
    help: str
    origin: str
    is_house: bool
    usual: str
    why_not_reset: str
    why_not_reset_all: str


class HouseRules(ListPageModel):
    """Every setting of the campaign's system."""

    chosen: RuleValue  # The value of the chosen rule, once there is one.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        campaign = workspace.campaign
        # One that has moved to an entry is shown only while it is a house rule.
        self._settings = {
            key: one
            for key, one in campaign.settings.items()
            if not one.moved_to or key in campaign.info.house
        }
        self.groups = list(dict.fromkeys(setting.group for setting in self._settings.values()))
        self.usage = EntryUsage(workspace, self, "Change the rule to see whom that touches.")
        self.filter = RuleFilter()
        self._versions: list[dict[str, Value]] = []  # All the rules, after each change since one was chosen.

    def exists(self, key: str) -> bool:
        return key in self._settings

    def rows(self) -> Rows:
        """Those that the search names come before those that only mention it."""
        settings = sorted(self._settings.values(), key=lambda setting: not matches(self.query, setting.label))
        return tuple(self._row(setting) for setting in settings if self._is_listed(setting))

    def _is_listed(self, setting: Setting) -> bool:
        origin = self.workspace.campaign.origin(setting.key)
        if self.filter.group not in ("", setting.group) or (self.filter.only_house and origin != "house"):
            return False
        return matches(self.query, setting.label, setting.group, setting.help, setting.key, _ORIGINS[origin])

    def _row(self, setting: Setting) -> Row:
        campaign = self.workspace.campaign
        origin = campaign.origin(setting.key)
        cells = (setting.label, shown(setting, campaign.value(setting.key)), _ORIGINS[origin])
        is_house = origin == "house"
        tone = "accent" if is_house else "muted"
        return Row(setting.key, cells, {2: _ORIGIN_TIPS[origin]}, {2: tone}, strong=is_house)

    def state(self) -> RuleState:
        """The chosen rule's."""
        campaign = self.workspace.campaign
        setting = self._settings[self.key]
        origin = campaign.origin(self.key)
        is_house = origin == "house"
        usual = f"The {setting.origin}’s: {shown(setting, setting.default)}"
        return RuleState(
            group=setting.group,
            title=setting.label,
            help=setting.help,
            origin=_ORIGINS[origin],
            is_house=is_house,
            usual=usual if is_house else _ORIGIN_TIPS[origin],
            why_not_reset="" if is_house else "This rule has not been changed.",
            why_not_reset_all="" if campaign.info.house else "No rule has been changed.",
        )

    def set_filter(self, wanted: RuleFilter) -> None:
        self.filter = wanted

    def show_all(self) -> None:
        super().show_all()
        self.filter = RuleFilter()

    def follow_choice(self, is_new: bool) -> None:
        if not self.key:
            return
        if is_new:
            self.chosen = RuleValue(self.workspace, self.key)
            self._versions = []
        values = self._values()
        if [values] != self._versions[-1:]:
            self._versions.append(values)
        self.try_value(values[self.key])

    def _values(self) -> dict[str, Value]:
        return {key: self.workspace.campaign.value(key) for key in self._settings}

    def try_value(self, value: Value) -> None:
        """Surveys whom a sound value of the chosen rule would touch.

        That is against the rules as they were when it was chosen; once they are so again, as they last were.
        """
        if self.read_only:
            return
        now = self._values() | {self.key: value}
        usual = now | {self.key: self._settings[self.key].default}
        earlier = reversed(self._versions) if self._versions[0] == now else self._versions
        before = next((version for version in earlier if version != now), usual)
        campaign = self.workspace.campaign
        change = None if before == now else (with_values(campaign, before), with_values(campaign, now))
        self.usage.survey(change=change)

    def reset(self) -> None:
        self.chosen.reset()

    def reset_all(self) -> None:
        house = self.workspace.campaign.info.house
        defaults = {key: setting.default for key, setting in self._settings.items() if key in house}
        write_rules(self.workspace, message("undo.rule.reset_all", "resetting every house rule"), defaults)
