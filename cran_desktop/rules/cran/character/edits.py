"""Changes by the GM's word: free, and written in the history with their reason."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.cran.character import creation, ledger, points
from cran_desktop.rules.cran.character.sheet import Character, Overridable
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Stamp

OVERRIDE_NAMES: dict[Overridable, str] = {
    "HP": "HP",
    "Move": "Move",
    "initiative": "Initiative",
    "defences": "Defences a turn",
    "recovery": "Heals a day",
}


def _changed(*facts: tuple[str, object, object]) -> list[str]:
    return [f"{name} {old} → {new}" for name, old, new in facts if old != new]


def _level(character: Character) -> str:
    return "by skills" if character.level is None else str(character.level)


@dataclass(frozen=True)
class Edit:
    """`wanted` is the sheet as the GM would have it. `exp` and `chp` are gifts of points, or taken away."""

    campaign: Campaign
    before: Character
    wanted: Character
    exp: int = 0
    chp: int = 0

    def _innate(self) -> list[str]:
        old = self.before
        new = self.wanted
        name_of = self.campaign.name_of
        scores = (
            (ATTRIBUTE_NAMES[key], old.attributes.score(key), new.attributes.score(key)) for key in ATTRIBUTES
        )
        return [
            *_changed(*scores),
            *(f"gains {name_of(one)}" for one in new.abilities if one not in old.abilities),
            *(f"loses {name_of(one)}" for one in old.abilities if one not in new.abilities),
        ]

    def _learned(self) -> list[str]:
        old = self.before.skills
        new = self.wanted.skills
        return _changed(
            *((self.campaign.name_of(one), old.get(one, 0), new.get(one, 0)) for one in {**old, **new})
        )

    def _set(self) -> list[str]:
        old = self.before
        new = self.wanted
        return _changed(
            *(
                (name, old.overrides.get(key, "by the rules"), new.overrides.get(key, "by the rules"))
                for key, name in OVERRIDE_NAMES.items()
            ),
            ("Fighting level", _level(old), _level(new)),
            ("Natural DR", old.dr, new.dr),
            ("Size", f"{plain(old.size)} m", f"{plain(new.size)} m"),
            ("Main hand", old.main_hand.split()[0], new.main_hand.split()[0]),
        )

    @property
    def changes(self) -> list[str]:
        gifts = [
            f"{signed(amount)} {unit}" for amount, unit in ((self.chp, "chp"), (self.exp, "exp")) if amount
        ]
        return [*self._innate(), *self._learned(), *self._set(), *gifts]

    def made(self, reason: str, stamp: Stamp) -> Character:
        """During creation attributes, abilities and skills still come out of the budgets."""
        if not self.changes:
            raise Refusal("Nothing is changed yet.")
        if points.is_fixed(self.before) and not reason:
            raise Refusal("Give the reason, which goes in the character's history.")
        why = f"GM edit: {reason}" if reason else "GM edit"
        sheet = self.wanted
        unpriced = self._set()
        if points.is_fixed(self.before):
            sheet = replace(self._priced(), history=ledger.opened(self.campaign, self.before).history)
            for changes, budget, unit in (
                (self._innate(), points.chp, "chp"),
                (self._learned(), points.exp, "exp"),
            ):
                # Sheets are priced afresh, so the edit brings the very points that its changes cost.
                if cost := budget(self.campaign, sheet).spent - budget(self.campaign, self.before).spent:
                    sheet = sheet.with_history(stamp, "purchase", ", ".join(changes), -cost, unit)
                    sheet = sheet.with_history(stamp, "edit", why, cost, unit)
                else:
                    unpriced += changes
        if unpriced:
            sheet = sheet.with_history(stamp, "edit", f"{why} ({', '.join(unpriced)})")
        if self.chp:
            sheet = sheet.with_history(stamp, "edit", why, self.chp, "chp")
        return sheet.with_history(stamp, "award", why, self.exp) if self.exp else sheet

    def _priced(self) -> Character:
        """A score that the GM gives beyond the table needs no price of its own."""
        sheet = self.wanted
        for key in ATTRIBUTES:
            if points.attribute_cost(self.campaign, sheet, key) is None:
                sheet = creation.with_price(
                    sheet, key, points.attribute_cost(self.campaign, self.before, key) or 0
                )
        return sheet
