"""What can be done to one CRAN sheet."""

from collections.abc import Callable
from dataclasses import replace

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.cran.body import Location, Wounds
from cran_desktop.rules.cran.character import arms, creation, gear, tasks
from cran_desktop.rules.cran.character.edits import Edit
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import healing, spells, wounds
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, Spell, Task
from cran_desktop.rules.cran.equipment import Item, Place
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.report import gm_rules_state
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model.log import say
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.draft import new_id, new_stamp
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.workspace import Workspace

STATE_WORDS = {"active": "awake", "unconscious": "unconscious", "dead": "dead"}


class CranSheet(SheetModel[Character]):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace)
        self.preferences = preferences

    # Points

    def step_attribute(self, key: str, step: int) -> None:
        score = self.sheet.attributes.score(key) + step
        name = f"{'raising' if step > 0 else 'lowering'} {ATTRIBUTE_NAMES[key]}"
        self.edit(name, lambda one: creation.with_attribute(one, key, score))

    def price_attribute(self, key: str, chp: int) -> None:
        self.edit(f"pricing {ATTRIBUTE_NAMES[key]}", lambda one: creation.with_price(one, key, chp))

    def add_ability(self, ability_id: str) -> None:
        name = f"adding {self.campaign.name_of(ability_id)}"
        self.edit(name, lambda one: creation.with_ability(one, ability_id))

    def remove_ability(self, ability_id: str) -> None:
        name = f"removing {self.campaign.name_of(ability_id)}"
        self.edit(name, lambda one: creation.without_ability(one, ability_id))

    def set_left_handed(self, left: bool) -> None:
        self.edit(
            "changing hands", lambda one: creation.with_main_hand(one, "left hand" if left else "right hand")
        )

    def finish(self) -> None:
        self.edit("finishing creation", lambda one: creation.finish(self.campaign, one, new_stamp()))

    def buy_skills(self, basket: Basket) -> None:
        self.edit("buying skills", lambda one: replace(basket, character=one).bought(new_stamp()))

    def gm_edit(self, edit: Edit, reason: str) -> None:
        after = edit.apply(reason.strip(), new_stamp())
        line = edit.line(reason.strip())
        self.conclude(f"the GM edit of {after.name}", Outcome((Fighter(after),), (line,)))

    def choose_style(self, style: str) -> None:
        self.edit(f"fighting in {self.campaign.name_of(style)}", lambda one: replace(one, style=style))

    def set_in_book(self, spell: str, written: bool) -> None:
        others = tuple(one for one in self.sheet.spell_book if one != spell)
        book = (*others, spell) if written else others
        self.edit(f"{self.sheet.name}'s spell book", lambda one: replace(one, spell_book=book))

    # Gear

    def make_up(self, thing: gear.AnyThing, like: str) -> None:
        item = Item(id=new_id(), entry=like, own=thing)
        self.edit(f"adding {thing.name}", lambda one: gear.with_new(self.campaign, one, item, thing))

    def acquire(self, thing: gear.AnyThing, quantity: int, *, paying: bool) -> None:
        name, get = ("buying", gear.buy) if paying else ("taking", gear.take)
        self.edit(f"{name} {thing.name}", lambda one: get(self.campaign, one, thing, quantity, new_id()))

    def name_of(self, item: Item) -> str:
        return item.own.name if item.own else self.campaign.name_of(item.entry)

    def move_item(self, item: Item, place: Place) -> None:
        self.edit(f"moving {self.name_of(item)}", lambda one: arms.placed(self.campaign, one, item, place))

    def change_item(self, item: Item, typing: str = "") -> None:
        self.edit(f"changing {self.name_of(item)}", lambda one: one.with_item(item), typing=typing)

    def remove_item(self, item: Item) -> None:
        self.edit(f"removing {self.name_of(item)}", lambda one: gear.without_item(one, item.id))

    # Wounds

    def wound(self, harm: Harm) -> Rolling:
        name = f"wounding {self.sheet.name}"
        return self._rolling(name, lambda: wounds.harm(self.campaign, Fighter(self.sheet), harm))

    def heal(self, amount: int, location: str) -> None:
        healed = healing.heal(self.campaign, Fighter(self.sheet), amount, location)
        self.conclude(f"healing {self.sheet.name}", healed)

    def rest(self, days: int) -> None:
        self.conclude(f"resting {counted(days, 'day')}", healing.rest(self.campaign, self.sheet, days))

    def set_permanent(self, location: Location, permanent: bool) -> None:
        if permanent:
            ruling = message("cran.ruling.ruined", "The GM rules that {who}'s {location} is ruined for good.")
        else:
            ruling = message("cran.ruling.will_heal", "The GM rules that {who}'s {location} will heal.")
        self._rule(healing.set_permanent(self.sheet, location, permanent), ruling.filled(location=location))

    def set_state(self, state: str) -> None:
        self._rule(healing.set_state(self.campaign, self.sheet, state), gm_rules_state(self.sheet, state))

    def clear_wounds(self) -> None:
        ruling = message("cran.ruling.whole", "The GM rules that {who} is whole again.")
        self._rule(replace(self.sheet, wounds=Wounds()), ruling)

    def _rule(self, after: Character, ruling: Message) -> None:
        line = say(ruling.filled(who=after.person), tone="gm")
        self.conclude(f"the ruling on {after.name}", Outcome((Fighter(after),), (line,)))

    # Rolls

    def roll_attribute(self, key: str) -> Rolling:
        name = f"rolling {ATTRIBUTE_NAMES[key]}"
        return self._rolling(name, lambda: tasks.roll_attribute(self.campaign, self.sheet, key))

    def try_task(self, task: Task) -> Rolling:
        return self._rolling(f"trying {task.name}", lambda: tasks.try_task(self.campaign, self.sheet, task))

    def cast(self, spell: Spell, subject_id: str = "") -> Rolling:
        found = self.workspace.find(Character, subject_id)
        subjects = [Fighter(found)] if found else []
        return self._rolling(
            f"casting {spell.name}", lambda: spells.cast(self.campaign, Fighter(self.sheet), subjects, spell)
        )

    def _rolling(self, name: str, action: Callable[[], Action[Outcome[Character]]]) -> Rolling:
        return Rolling(action, lambda outcome: self.conclude(name, outcome), self.workspace.random)
