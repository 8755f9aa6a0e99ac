"""The campaign's house rules: what each is now, where it came from, and what a value would do."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.text import matches
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.settings import Setting, Value
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.workspace import Workspace

ORIGINS = {"author": "author’s", "starter": "starter", "house": "house"}
GM_ONLY = "This is a player’s copy: only the GM makes house rules."
SUBJECT = "rules"
_PREVIEW_ROWS = 26


def shown(setting: Setting, value: Value) -> str:
    if isinstance(value, dict):
        return ", ".join(plain(value[key]) for key in sorted(value, key=int))
    return plain(value) if isinstance(value, int) else setting.choices.get(value, value) or "none"


def usual_value(samples: tuple[float, ...]) -> float:
    """The value that a preview starts with, for a name that it does not run through."""
    return next((one for one in (10, 50, 60) if one in samples), samples[0])


class HouseRules:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.settings = workspace.campaign.settings
        self._checked = "", "", ""

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(one.group for one in self.settings.values()))

    def listed(self, query: str = "", group: str = "", only_house: bool = False) -> list[Setting]:
        """Those that the query names come before those that only mention it."""
        campaign = self.workspace.campaign
        return [
            one
            for one in sorted(self.settings.values(), key=lambda one: not matches(query, one.label))
            if group in ("", one.group)
            and (one.key in campaign.info.house or not only_house)
            and matches(query, one.label, one.group, one.help, one.key, ORIGINS[campaign.origin(one.key)])
        ]

    def problem(self, key: str, formula: str) -> str:
        """Why a formula would be refused. The last answer is kept, since a check tries thousands of values."""
        if self._checked[:2] != (key, formula):
            self._checked = key, formula, ""
            try:
                if formula != self.workspace.campaign.value(key):
                    self.settings[key].check(formula)
            except Refusal as refusal:
                self._checked = key, formula, str(refusal)
        return self._checked[2]

    def values(self) -> dict[str, Value]:
        return {key: self.workspace.campaign.value(key) for key in self.settings}

    def with_values(self, values: Mapping[str, Value]) -> Campaign:
        """For comparing, with values that are known to be sound."""
        campaign = self.workspace.campaign
        return replace(campaign, info=replace(campaign.info, house={**campaign.info.house, **values}))

    def set(self, key: str, value: Value, typed: bool = True) -> None:
        self._write(f"the rule “{self.settings[key].label}”", {key: value}, f"rule/{key}" if typed else "")

    def reset(self, key: str) -> None:
        self._write(f"resetting “{self.settings[key].label}”", {key: self.settings[key].default})

    def reset_all(self) -> None:
        house = self.workspace.campaign.info.house
        self._write(
            "resetting every house rule", {k: s.default for k, s in self.settings.items() if k in house}
        )

    def preset(self, name: str) -> dict[str, Value]:
        """A preset, such as Heroic, sets every rule that has it."""
        return {key: one.presets[name] for key, one in self.settings.items() if name in one.presets}

    def has_preset(self, name: str) -> bool:
        return all(self.workspace.campaign.value(key) == value for key, value in self.preset(name).items())

    def why_not_resize(self, key: str, end: int, grows: bool) -> str:
        """`end` is 0 for a table's first row, and -1 for its last."""
        rows = list(self.workspace.campaign.table(key))
        if self.workspace.campaign.info.for_player:
            return GM_ONLY
        if (
            end == 0
            and rows[0] == 1
            and (grows or 1 in self.with_values({key: self.settings[key].default}).table(key))
        ):
            return "The table starts at 1."
        return "A table needs a row." if len(rows) == 1 and not grows else ""

    def resize(self, key: str, end: int, grows: bool) -> None:
        """A new row carries on the step between the two before it."""
        setting = self.settings[key]
        table = self.workspace.campaign.table(key)
        edge = list(table)[end]
        inward = 1 if end == 0 else -1
        if grows:
            further = 2 * table[edge] - table.get(edge + inward, table[edge])
            table[edge - inward] = min(max(further, setting.low), setting.high)
        else:
            del table[edge]
        self.set(key, {str(row): number for row, number in sorted(table.items())}, typed=False)

    def use_preset(self, name: str, key: str) -> None:
        values = self.preset(name)
        self._write(f"the {name.lower()} budgets", {key: values[key], **values})

    def _write(self, name: str, values: Mapping[str, Value], typing: str = "") -> None:
        campaign = self.workspace.campaign
        if campaign.info.for_player:
            raise Refusal(GM_ONLY)
        for key, value in values.items():
            campaign = campaign.with_house_rule(key, value)
        with self.workspace.step(
            name, ScreenLink("campaign", f"{SUBJECT}/{next(iter(values), '')}"), typing
        ) as step:
            step.put(campaign.info)

    def preview(self, key: str, formula: str, others: Mapping[str, float]) -> list[tuple[str, str, str]]:
        """For each value of the formula's first name: the default's result, and this formula's if it has one."""
        setting = self.settings[key]
        name, samples = next(iter(setting.variables.items()))
        usual = self.with_values({key: setting.default})
        tried = None if self.problem(key, formula) else self.with_values({key: formula})
        return [
            (
                plain(sample),
                plain(usual.formula(key, **others, **{name: sample})),
                plain(tried.formula(key, **others, **{name: sample})) if tried else "?",
            )
            for sample in samples[:: ceil(len(samples) / _PREVIEW_ROWS)]
        ]
