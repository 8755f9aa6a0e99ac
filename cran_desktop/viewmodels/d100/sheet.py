"""An open d100 sheet: each of the player's and the GM's gestures as one undo step."""

from collections.abc import Mapping
from dataclasses import dataclass

from cran_desktop.rules.core.engine import result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import arms, careers, creation, edits, gear, legality, skills, stats
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import CareerTerm, Character
from cran_desktop.rules.d100.combat import healing, wounds
from cran_desktop.rules.d100.entries import Armour, Characteristic, Gear, Thing, Weapon
from cran_desktop.rules.interface.report import gm_rules_state
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.draft import new_id, new_stamp


@dataclass(frozen=True)
class AttackLine:
    weapon: Weapon
    rating: Sum
    in_hand: bool


def _whole(text: str, what: str) -> int:
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        raise Refusal(f"Type {what} as a whole number, not “{text}”.") from None


class D100Sheet(SheetModel[Character]):
    def name_of(self, key: Characteristic) -> str:
        return stats.characteristic_names(self.campaign)[key]

    @property
    def steps_done(self) -> dict[str, bool]:
        sheet = self.sheet
        spread = sheet.role != "party" or not legality.points_left(self.campaign, sheet)
        return {
            "characteristics": spread and not creation.unrolled(self.campaign, sheet),
            "culture": bool(sheet.culture),
            "careers": bool(sheet.terms),
        }

    def type_die(self, key: Characteristic, text: str) -> None:
        # Most d10s show their ten as 0.
        die = _whole(text, "the d10") or 10
        self.edit(
            f"the d10 for {self.name_of(key)}",
            lambda one: creation.with_die(one, key, die),
            typing=f"die {key}",
        )

    def roll_die(self, key: Characteristic) -> None:
        self.edit(
            f"the d10 for {self.name_of(key)}",
            lambda one: creation.with_die_rolled(one, key, self.workspace.random),
        )

    def roll_dice(self) -> None:
        self.edit(
            "rolling the d10s",
            lambda one: creation.with_dice_rolled(self.campaign, one, self.workspace.random),
        )

    def set_points(self, key: Characteristic, points: int) -> None:
        name = f"the points in {self.name_of(key)}"
        self.edit(
            name, lambda one: creation.with_points(self.campaign, one, key, points), typing=f"points {key}"
        )

    def type_points(self, key: Characteristic, text: str) -> None:
        self.set_points(key, _whole(text.strip() or "0", "the points"))

    def spread_rest(self) -> None:
        self.edit("spreading the points", lambda one: creation.with_rest_spread(self.campaign, one))

    def set_culture(self, culture_id: str) -> None:
        self.edit("choosing a culture", lambda one: creation.with_culture(self.campaign, one, culture_id))

    def set_language(self, language: str) -> None:
        self.edit("the native language", lambda one: creation.with_language(one, language), typing="language")

    def set_culture_speciality(self, skill: str, speciality: str) -> None:
        self.edit(
            "a speciality", lambda one: creation.with_culture_speciality(one, skill, speciality), typing=skill
        )

    def add_term(self, term: CareerTerm) -> None:
        name = f"a term as {self.campaign.name_of(term.career)}"
        self.edit(name, lambda one: careers.with_term(self.campaign, one, term))

    def drop_term(self, index: int) -> None:
        self.edit("dropping a term", lambda one: careers.without_term(one, index))

    def finish(self) -> None:
        name = self.sheet.name
        self.edit(
            f"finishing {name}",
            lambda one: creation.finish(self.campaign, one, new_stamp()),
            log=message("d100.created", "{who} is ready to play.", who=self.sheet.person),
        )

    def reopen(self) -> None:
        log = message("d100.reopened", "The GM reopens the creation of {who}.", who=self.sheet.person)
        self.edit("reopening creation", lambda one: creation.reopen(one, new_stamp()), log=log)

    def add_speciality(self, skill: str, speciality: str) -> skills.SkillKey:
        self.edit(
            "adding a speciality", lambda one: skills.with_speciality(self.campaign, one, skill, speciality)
        )
        return skill, skills.known_spelling(self.campaign, self.sheet, skill, speciality)

    def take(self, entry_id: str, paying: bool) -> None:
        thing = self.campaign.get(Thing, entry_id)

        def taken(character: Character) -> Character:
            return gear.with_entry(
                self.campaign, gear.paid(character, thing) if paying else character, entry_id, new_id()
            )

        self.edit(f"{'buying' if paying else 'adding'} {thing.name}", taken)

    def skill_for(self, thing: Thing) -> str:
        """A weapon's skill with this character's rating in it."""
        if not isinstance(thing, Weapon) or not thing.skill:
            return ""
        rating = skills.rating(self.campaign, self.sheet, (thing.skill, ""))
        return f"{self.campaign.name_of(thing.skill)} {plain(rating.value)}"

    def put_one_off(self, thing: Weapon | Armour | Gear, item_id: str = "") -> None:
        name = f"{'changing' if item_id else 'adding'} {thing.name}"
        self.edit(name, lambda one: gear.with_one_off(self.campaign, one, thing, item_id or new_id()))

    def item_name(self, item_id: str) -> str:
        item = gear.item_of(self.sheet, item_id)
        return item.own.name if item.own else self.campaign.name_of(item.entry)

    def set_ready(self, item_id: str, ready: bool) -> None:
        name = f"{'readying' if ready else 'stowing'} {self.item_name(item_id)}"
        self.edit(name, lambda one: gear.with_ready(one, item_id, ready))

    def set_quantity(self, item_id: str, quantity: int) -> None:
        self.edit(
            f"counting {self.item_name(item_id)}",
            lambda one: gear.with_quantity(one, item_id, quantity),
            typing=item_id,
        )

    def mend_item(self, item_id: str) -> None:
        self.edit(f"mending {self.item_name(item_id)}", lambda one: gear.with_mended(one, item_id))

    def remove_item(self, item_id: str) -> None:
        self.edit(f"removing {self.item_name(item_id)}", lambda one: gear.without_item(one, item_id))

    @property
    def attacks(self) -> list[AttackLine]:
        ready = {item.id for item in self.sheet.items if item.ready}
        return [
            AttackLine(weapon, arms.attack_rating(self.campaign, self.sheet, weapon), key in ready)
            for key, weapon in arms.weapons(self.campaign, self.sheet).items()
        ]

    def wound(self, blow: Harm) -> None:
        outcome = result_of(wounds.harm(self.campaign, Fighter(self.sheet), blow))
        self.conclude(f"wounding {self.sheet.name}", outcome)

    def heal(self, amount: int) -> None:
        self.conclude(f"healing {self.sheet.name}", healing.heal(self.campaign, Fighter(self.sheet), amount))

    def rest(self, days: int, under_care: bool) -> None:
        self.conclude(f"{self.sheet.name}'s rest", healing.rest(self.campaign, self.sheet, days, under_care))

    def set_state(self, state: str) -> None:
        log = gm_rules_state(self.sheet, state)
        self.edit("the GM's ruling", lambda one: healing.set_state(self.campaign, one, state), log=log)

    def overrule(
        self, ratings: Mapping[Ability, int], reason: str, numbers: edits.Numbers | None = None
    ) -> None:
        outcome = edits.overrule(self.campaign, self.sheet, ratings, numbers, reason, new_stamp())
        self.conclude(f"the GM's edit of {self.sheet.name}", outcome)
