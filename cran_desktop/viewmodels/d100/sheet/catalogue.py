"""Taking or buying things from the campaign's lists."""

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import gear, skills
from cran_desktop.rules.d100.character.sheet import Character, Item
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.viewmodels.characters.catalogue import GearCatalogue
from cran_desktop.viewmodels.d100.sheet.gear import THING_TYPES, AnyThing
from cran_desktop.viewmodels.draft import new_id


class D100Catalogue(GearCatalogue[Character, AnyThing]):
    """The campaign's gear, with this character's rating for each weapon. Things are taken one at a time."""

    headers = ("Item", "Numbers", "Skill", "kg", "Price", "Has")
    number_columns = (3, 4, 5)
    thing_types = THING_TYPES

    def carried(self) -> tuple[Item, ...]:
        return self.sheet.items

    def cells(self, thing: AnyThing) -> tuple[str, ...]:
        return (
            thing.name,
            gear.numbers_of(thing),
            self._skill_for(thing),
            plain(thing.weight),
            plain(thing.price),
        )

    def _skill_for(self, thing: AnyThing) -> str:
        if not isinstance(thing, Weapon) or not thing.skill:
            return ""
        rating = skills.rating(self.campaign, self.sheet, (thing.skill, ""))
        return f"{self.campaign.name_of(thing.skill)} {plain(rating.value)}"

    def cost(self, thing: AnyThing) -> float:
        return thing.price

    def why_not_buy(self, thing: AnyThing) -> str:
        return gear.why_not_buy(self.sheet, thing)

    def acquire(self, thing: AnyThing, paying: bool) -> None:
        def with_thing(character: Character) -> Character:
            if paying:
                character = gear.paid(character, thing)
            return gear.with_entry(self.campaign, character, thing.id, new_id())

        if paying:
            name = message("undo.sheet.buy", "buying {what}", what=thing.named())
        else:
            name = message("undo.sheet.add", "adding {what}", what=thing.named())
        self.model.edit(name, with_thing)
