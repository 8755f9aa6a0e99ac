"""Taking or buying things from the campaign's lists."""

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import gear
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.equipment import Gear, Item, Weapon
from cran_desktop.viewmodels.characters.catalogue import GearCatalogue
from cran_desktop.viewmodels.cran.sheet.gear import THING_TYPES
from cran_desktop.viewmodels.draft import new_id


class CranCatalogue(GearCatalogue[Character, gear.AnyThing]):
    """The campaign's gear, with what each weapon would give this character."""

    headers = ("Item", "Numbers", "kg", "Price", "Has")
    number_columns = (2, 3, 4)
    thing_types = THING_TYPES

    def carried(self) -> tuple[Item, ...]:
        return self.sheet.items

    def cells(self, thing: gear.AnyThing) -> tuple[str, ...]:
        return (thing.name, gear.numbers_of(thing), plain(thing.weight), plain(thing.price))

    def usual_quantity(self, thing: gear.AnyThing) -> int:
        return thing.bundle if isinstance(thing, Gear) else 1

    def about(self, thing: gear.AnyThing) -> str:
        advice = gear.weapon_advice(self.campaign, self.sheet, thing) if isinstance(thing, Weapon) else ""
        return f"{advice}\n{thing.description}".strip()

    def status(self) -> str:
        return f"{super().status()} · carrying {gear.load_text(self.campaign, self.sheet)}"

    def cost(self, thing: gear.AnyThing) -> float:
        return gear.cost_of(thing, self.quantity)

    def why_not_buy(self, thing: gear.AnyThing) -> str:
        return gear.why_not_buy(self.sheet, thing, self.quantity)

    def acquire(self, thing: gear.AnyThing, paying: bool) -> None:
        if paying:
            name = message("undo.sheet.buy", "buying {what}", what=thing.named())
        else:
            name = message("undo.sheet.take", "taking {what}", what=thing.named())
        get = gear.buy if paying else gear.take
        self.model.edit(name, lambda one: get(self.campaign, one, thing, self.quantity, new_id()))
