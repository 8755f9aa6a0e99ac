"""Each weapon's rating, before range or resistance."""

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.d100.character import arms, gear, magazines
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.area import range_words
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import Listing
from cran_desktop.viewmodels.shared.rows import Row


class Attacks(SheetPart[Character]):
    """The Attacks card."""

    def state(self) -> Listing[str] | None:
        """Each weapon with how its rating adds up, or None for an object."""
        if self.sheet.is_object:
            return None
        in_hand = {item.id for item in self.sheet.items if item.ready}
        weapons = arms.weapons(self.campaign, self.sheet).items()
        return Listing.of(
            self._listed(str(number), key, weapon, key in in_hand)
            for number, (key, weapon) in enumerate(weapons)
        )

    def _listed(self, key: str, item_id: str, weapon: Weapon, is_in_hand: bool) -> tuple[Row, str]:
        rating = arms.attack_rating(self.campaign, self.sheet, weapon)
        terms = str(rating)
        tips = {0: f"{weapon.name}: {gear.numbers_of(weapon)}", 1: terms}
        row = Row(key, [weapon.name, plain(rating.value), weapon.damage], tips, strong=is_in_hand)
        held = ", in hand" if is_in_hand else ""
        covers = range_words(weapon.max_range, weapon.area)
        reach = f"Reaches {covers}" if covers else "Melee, resisted"
        if rounds := magazines.rounds_in_words(self.sheet, item_id, weapon):
            held += f", {rounds}"
        if effects := words_for(EFFECT_HOOKS, self.campaign).on_hit(
            weapon.effects, weapon.effects_need_wound
        ):
            reach += f"; {effects}"
        return row, f"{weapon.name}{held}. {reach}.\nTo hit: {terms}."
