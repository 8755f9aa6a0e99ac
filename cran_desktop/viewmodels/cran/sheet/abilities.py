"""Special abilities: the character's own, and the list to choose from."""

from dataclasses import dataclass

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import creation, points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import Ability
from cran_desktop.viewmodels.characters.catalogue import Catalogue, Offer
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import ButtonState, Options
from cran_desktop.viewmodels.shared.rows import Row


@dataclass(frozen=True)
class AbilityState:
    """One of the character's abilities."""

    id: str
    name: str
    cost: str
    tip: str
    can_remove: bool


@dataclass(frozen=True)
class AbilitiesState:
    """The Special abilities card."""

    lines: tuple[AbilityState, ...]
    empty_text: str
    can_add: bool


def _effects(ability: Ability) -> str:
    return ", ".join(map(str, ability.effects))


class Abilities(SheetPart[Character]):
    """The abilities that the character has."""

    def state(self) -> AbilitiesState:
        fixed = points.is_fixed(self.sheet)
        empty = (
            "None. A GM edit can give some." if fixed else "None yet. Add an advantage, or a disadvantage."
        )
        return AbilitiesState(tuple(self._line(one, fixed) for one in self.sheet.abilities), empty, not fixed)

    def _line(self, ability_id: str, fixed: bool) -> AbilityState:
        name = self.campaign.name_of(ability_id)
        ability = self.campaign.find(Ability, ability_id)
        if ability is None:
            return AbilityState(ability_id, name, "", name, not fixed)
        cost = f"{plain(ability.cost)} chp" if points.has_budgets(self.sheet) else ""
        tip = "\n".join(filter(None, [name, ability.description, _effects(ability)]))
        return AbilityState(ability_id, name, cost, tip, not fixed)

    def add(self, ability_id: str) -> None:
        name = message("undo.sheet.add", "adding {what}", what=self.campaign.named(ability_id))
        self.model.edit(name, lambda one: creation.with_ability(one, ability_id))

    def remove(self, ability_id: str) -> None:
        name = message("undo.sheet.remove", "removing {what}", what=self.campaign.named(ability_id))
        self.model.edit(name, lambda one: creation.without_ability(one, ability_id))


class AbilityCatalogue(Catalogue[Character]):
    """The campaign's special abilities. Taking one that the character has removes it."""

    @property
    def headers(self) -> tuple[str, ...]:
        return ("Special ability", "Changes", "chp", "")

    @property
    def number_columns(self) -> tuple[int, ...]:
        return (2,)

    @property
    def title(self) -> str:
        return f"Special abilities for {self.sheet.name}"

    @property
    def kinds(self) -> Options:
        return (("", "All"), ("for", "Advantages"), ("against", "Disadvantages"))

    def rows(self, kind: str) -> list[Row]:
        offered = self.campaign.offered(Ability)
        return [self._row(one) for one in offered if kind in ("", "against" if one.cost < 0 else "for")]

    def _row(self, ability: Ability) -> Row:
        is_held = ability.id in self.sheet.abilities
        return Row(
            ability.id,
            (ability.name, _effects(ability), plain(ability.cost), "✓ has it" if is_held else ""),
            tones={1: "muted", 3: "good"},
            strong=is_held,
            words=(ability.name, *map(str, ability.effects)),
        )

    def state(self) -> Offer:
        ability = self.campaign.find(Ability, self.chosen)
        if ability is None:
            return Offer(self._status(), "", ButtonState("Add", "Choose a special ability first."))
        verb = "Remove" if ability.id in self.sheet.abilities else "Add"
        return Offer(self._status(), ability.description, ButtonState(verb))

    def _status(self) -> str:
        if not points.has_budgets(self.sheet):
            return ""
        left = points.chp(self.campaign, self.sheet).left
        claimed = points.refund_claimed(self.campaign, self.sheet)
        limit = self.campaign.number("refund_limit")
        return f"{plain(left)} chp left · disadvantages refund {claimed} of at most {limit}"

    def take(self) -> None:
        abilities = Abilities(self.model)
        if self.chosen in self.sheet.abilities:
            abilities.remove(self.chosen)
        else:
            abilities.add(self.chosen)
