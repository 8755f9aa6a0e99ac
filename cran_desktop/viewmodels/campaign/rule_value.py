"""One house rule's value: what its editor shows, what a formula would give, and the ways to change it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from math import ceil
from typing import NamedTuple

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.settings import Setting, Value
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.contents import RULES
from cran_desktop.viewmodels.campaign.list_page import Rows
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

GM_ONLY = "This is a player’s copy: only the GM makes house rules."
_PREVIEW_ROWS = 26
_TYPICAL = (10, 50, 60)


class End(IntEnum):
    """An end of a table, as its index."""

    FIRST = 0
    LAST = -1


class Resize(NamedTuple):
    """A row more or less at one end of a table."""

    end: End
    grows: bool


class RuleRow(NamedTuple):
    """A row of a rule that is a table, with its `usual` value as text."""

    key: str
    value: int
    usual: str


@dataclass(frozen=True)
class ValueState:
    """What a rule's editor shows: the `value`, or for a table its `rows`."""

    value: int | str = ""
    presets_in_force: tuple[str, ...] = ()
    rows: tuple[RuleRow, ...] = ()
    why_not_resize: tuple[tuple[Resize, str], ...] = ()


@dataclass(frozen=True)
class FormulaPreview:
    """What a formula that is being typed gives. `hint` says why it is not `sound`, or how to make it the rule."""

    is_sound: bool
    hint: str
    rows: Rows


def shown(setting: Setting, value: Value) -> str:
    """A rule's value on one line."""
    if isinstance(value, dict):
        return ", ".join(plain(value[key]) for key in sorted(value, key=int))
    if isinstance(value, int):
        return plain(value)
    return setting.choices.get(value, value) or "none"


def with_values(campaign: Campaign, values: Mapping[str, Value]) -> Campaign:
    """The campaign under other rules, for comparing. The values are known to be sound."""
    return replace(campaign, info=replace(campaign.info, house={**campaign.info.house, **values}))


def write_rules(workspace: Workspace, name: Message, values: Mapping[str, Value], typing: str = "") -> None:
    """Sets some rules in one step, whose undo shows the first."""
    campaign = workspace.campaign
    if campaign.info.for_player:
        raise Refusal(GM_ONLY)
    for key, value in values.items():
        campaign = campaign.with_house_rule(key, value)
    with workspace.step(name, ScreenLink("campaign", f"{RULES}/{next(iter(values), '')}"), typing) as step:
        step.put(campaign.info)


class RuleValue:
    """The value of one setting in a campaign."""

    def __init__(self, workspace: Workspace, key: str) -> None:
        self._workspace = workspace
        self._key = key
        self.setting = workspace.campaign.settings[key]
        self.why_not_edit = GM_ONLY if workspace.campaign.info.for_player else ""
        self.usual_title = "Author’s" if self.setting.origin == "author" else "Starter"
        self._problems: dict[str, str] = {}  # By formula, since a check tries thousands of values.

    def state(self) -> ValueState:
        campaign = self._workspace.campaign
        value = campaign.value(self._key)
        if not isinstance(value, dict):
            in_force = (
                name
                for name in self.setting.presets
                if all(campaign.value(key) == wanted for key, wanted in self._preset(name).items())
            )
            return ValueState(value, tuple(in_force))
        usual = self._usual_table()
        rows = tuple(
            RuleRow(key, value[key], plain(usual[int(key)]) if int(key) in usual else "")
            for key in sorted(value, key=int)
        )
        resizes = (Resize(end, grows) for end in End for grows in (True, False))
        return ValueState(
            rows=rows, why_not_resize=tuple((one, self._why_not_resize(one)) for one in resizes)
        )

    def set(self, value: Value, typed: bool = True) -> None:
        """Changes that are `typed` one after another are one step."""
        name = message("undo.rule.set", "the rule “{rule}”", rule=self.setting.label)
        value = value.strip() if isinstance(value, str) else value
        write_rules(self._workspace, name, {self._key: value}, f"rule/{self._key}" if typed else "")

    def reset(self) -> None:
        name = message("undo.rule.reset", "resetting “{rule}”", rule=self.setting.label)
        write_rules(self._workspace, name, {self._key: self.setting.default})

    def presets(self) -> dict[str, str]:
        """Each preset's name, such as Heroic, with all that it sets."""
        settings = self._workspace.campaign.settings
        return {
            name: "\n".join(f"{settings[key].label} {value}" for key, value in self._preset(name).items())
            for name in self.setting.presets
        }

    def _preset(self, name: str) -> dict[str, Value]:
        settings = self._workspace.campaign.settings
        return {key: setting.presets[name] for key, setting in settings.items() if name in setting.presets}

    def use_preset(self, preset: str) -> None:
        """Sets every rule that has the preset."""
        values = self._preset(preset)
        name = message("undo.rule.preset", "the {preset:lower} budgets", preset=preset)
        write_rules(self._workspace, name, {self._key: values[self._key], **values})

    def _usual_table(self) -> dict[int, int]:
        return with_values(self._workspace.campaign, {self._key: self.setting.default}).table(self._key)

    def _why_not_resize(self, resize: Resize) -> str:
        rows = list(self._workspace.campaign.table(self._key))
        if self.why_not_edit:
            return self.why_not_edit
        if resize.end is End.FIRST and rows[0] == 1 and (resize.grows or 1 in self._usual_table()):
            return "The table starts at 1."
        return "A table needs a row." if len(rows) == 1 and not resize.grows else ""

    def resize(self, resize: Resize) -> None:
        """Adds or removes a row. A new one carries on the step between the two before it."""
        if reason := self._why_not_resize(resize):
            raise Refusal(reason)
        table = dict(self._workspace.campaign.table(self._key))
        edge = list(table)[resize.end]
        inward = 1 if resize.end is End.FIRST else -1
        if resize.grows:
            further = 2 * table[edge] - table.get(edge + inward, table[edge])
            table[edge - inward] = min(max(further, self.setting.low), self.setting.high)
        else:
            del table[edge]
        self.set({str(row): number for row, number in sorted(table.items())}, typed=False)

    def typical_values(self) -> dict[str, float]:
        """What a formula's preview starts with, for each name but the first, which it runs through."""
        return {
            name: next((value for value in _TYPICAL if value in samples), samples[0])
            for name, samples in list(self.setting.variables.items())[1:]
        }

    def preview(self, formula: str, others: Mapping[str, float]) -> FormulaPreview:
        """For each value of the formula's first name, the usual result and this formula's."""
        campaign = self._workspace.campaign
        formula = formula.strip()
        in_force = campaign.value(self._key)
        problem = "" if formula == in_force else self._problem(formula)
        hint = "" if formula == in_force else "Press Enter to use it."
        if problem:
            hint = f"⚠ {problem} The rule stays {in_force}."

        name, samples = next(iter(self.setting.variables.items()))
        usual = with_values(campaign, {self._key: self.setting.default})
        tried = None if problem else with_values(campaign, {self._key: formula})
        rows = []
        for sample in samples[:: ceil(len(samples) / _PREVIEW_ROWS)]:
            given = {**others, name: sample}
            before = plain(usual.formula(self._key, **given))
            after = plain(tried.formula(self._key, **given)) if tried else "?"
            tones = {2: "accent"} if after != before else {}
            rows.append(
                Row(plain(sample), (plain(sample), before, after), tones=tones, strong=bool(tried and tones))
            )
        return FormulaPreview(not problem, hint, tuple(rows))

    def _problem(self, formula: str) -> str:
        if formula not in self._problems:
            try:
                self.setting.check(formula)
                self._problems[formula] = ""
            except Refusal as refusal:
                self._problems[formula] = str(refusal)
        return self._problems[formula]
