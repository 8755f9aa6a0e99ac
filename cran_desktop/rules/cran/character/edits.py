"""Changes by the GM's word: free, and written in the history with their reason."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import (
    Argument,
    Message,
    Named,
    Text,
    change,
    message,
)
from cran_desktop.rules.cran.character import creation, ledger, points, reshaping, stats
from cran_desktop.rules.cran.character.sheet import Character, Overridable
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES
from cran_desktop.rules.interface.report import gm_changes
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import LogLine, say
from cran_desktop.rules.model.sheet import Stamp

OVERRIDE_NAMES: dict[Overridable, str] = {
    "HP": "HP",
    "Move": "Move",
    "initiative": "Initiative",
    "defences": "Defences a turn",
    "recovery": "Heals a day",
}


_BY_SKILLS = message("cran.edit.by_skills", "by skills")
_BY_THE_RULES = message("cran.edit.by_the_rules", "by the rules")
_SIDES = {"right hand": message("cran.edit.right", "right"), "left hand": message("cran.edit.left", "left")}


def _changed(facts: Iterable[tuple[Text, Argument, Argument]]) -> list[Message]:
    """Of some names with their old and new values, a message for each that differs."""
    return [change(name, old, new) for name, old, new in facts if old != new]


def _level(character: Character) -> Argument:
    return _BY_SKILLS if character.level is None else character.level


def _size(character: Character) -> Message:
    return message("metres", "{metres} m", metres=character.size)


@dataclass(frozen=True)
class Edit:
    """A GM edit. `wanted` is the sheet as the GM would have it; `exp` and `chp` are points given or taken away."""

    campaign: Campaign
    before: Character
    wanted: Character
    exp: int = 0
    chp: int = 0

    def _chp_changes(self) -> list[Message]:
        """The changes to what chp buy: attributes and special abilities."""
        old = self.before
        new = self.wanted
        changes = _changed(
            (Named(key, ATTRIBUTE_NAMES[key]), old.attributes.score(key), new.attributes.score(key))
            for key in ATTRIBUTES
        )
        named = partial(self.campaign.named, stand_in="an ability")
        for ability in new.abilities:
            if ability not in old.abilities:
                changes.append(message("cran.edit.gains", "gains {ability}", ability=named(ability)))
        for ability in old.abilities:
            if ability not in new.abilities:
                changes.append(message("cran.edit.loses", "loses {ability}", ability=named(ability)))
        return changes

    def _exp_changes(self) -> list[Message]:
        """The changes to what exp buy: skill levels."""
        old = self.before.skills
        new = self.wanted.skills
        return _changed(
            (self.campaign.named(skill, "a skill"), old.get(skill, 0), new.get(skill, 0))
            for skill in {**old, **new}
        )

    def _other_changes(self) -> list[Message]:
        """The changes to what no points can buy."""
        old = self.before
        new = self.wanted
        facts: list[tuple[Text, Argument, Argument]] = [
            (name, old.overrides.get(key, _BY_THE_RULES), new.overrides.get(key, _BY_THE_RULES))
            for key, name in OVERRIDE_NAMES.items()
        ]
        facts += [
            ("Fighting level", _level(old), _level(new)),
            ("Natural DR", old.dr, new.dr),
            ("Size", _size(old), _size(new)),
            ("Cover", old.cover, new.cover),
            ("Main hand", _SIDES[old.main_hand], _SIDES[new.main_hand]),
        ]
        before, after = (stats.body_of(self.campaign, one).named("a body") for one in (old, new))
        if before == after:
            return _changed(facts)
        return [
            *_changed(facts),
            change("Body", before, after),
            *reshaping.consequences(self.campaign, old, new),
        ]

    @property
    def changes(self) -> list[Message]:
        """Every change in a few words, such as "Strength 10 → 12"."""
        gifts = [
            message("cran.edit.points", "{points:signed} {unit}", points=amount, unit=unit)
            for amount, unit in ((self.chp, "chp"), (self.exp, "exp"))
            if amount
        ]
        return [*self._chp_changes(), *self._exp_changes(), *self._other_changes(), *gifts]

    def line(self, reason: str) -> LogLine:
        """What the log says of it."""
        return say(gm_changes(self.wanted, self.changes), arithmetic=[reason], tone="gm")

    def apply(self, reason: str, stamp: Stamp) -> Character:
        """The sheet after the edit. During creation, attributes, abilities and skills still come out of the budgets."""
        if not self.changes:
            raise Refusal("Nothing is changed yet.")
        if points.is_fixed(self.before) and not reason:
            raise Refusal("Give the reason, which goes in the character's history.")
        why = message("cran.history.edit", "GM edit")
        if reason:
            why = message("cran.history.edit_because", "GM edit: {reason}", reason=reason)

        sheet = self.wanted
        unpriced = self._other_changes()
        if points.is_fixed(self.before):
            history = ledger.with_creation_history(self.campaign, self.before).history
            sheet = replace(self._with_prices(), history=history)
            for changes, budget, unit in (
                (self._chp_changes(), points.chp, "chp"),
                (self._exp_changes(), points.exp, "exp"),
            ):
                # Sheets are priced afresh, so the edit brings the very points that its changes cost.
                cost = budget(self.campaign, sheet).spent - budget(self.campaign, self.before).spent
                if cost:
                    bought = message("history.changes", "{changes}", changes=tuple(changes))
                    sheet = sheet.with_history(stamp, "purchase", bought, -cost, unit)
                    sheet = sheet.with_history(stamp, "edit", why, cost, unit)
                else:
                    unpriced += changes
        if unpriced:
            what = message("cran.history.edit_of", "{edit} ({changes})", edit=why, changes=tuple(unpriced))
            sheet = sheet.with_history(stamp, "edit", what)
        if self.chp:
            sheet = sheet.with_history(stamp, "edit", why, self.chp, "chp")
        if self.exp:
            sheet = sheet.with_history(stamp, "award", why, self.exp)
        return sheet

    def _with_prices(self) -> Character:
        """The wanted sheet, with each score beyond the cost table priced as the one that it replaces."""
        sheet = self.wanted
        for key in ATTRIBUTES:
            if points.attribute_cost(self.campaign, sheet, key) is None:
                old_price = points.attribute_cost(self.campaign, self.before, key) or 0
                sheet = creation.with_price(sheet, key, old_price)
        return sheet
