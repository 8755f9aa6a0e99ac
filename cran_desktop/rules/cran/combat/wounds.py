"""What damage does once it is past DR: limb arithmetic, stun, health rolls, unconsciousness and death."""

from dataclasses import dataclass, field, replace

from cran_desktop.rules.core.engine import Action, remembered_action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.cran.body import GENERAL, LIMB_OF, LOCATIONS, Location, Wounds
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.character.tasks import check
from cran_desktop.rules.interface.action import Mark, Outcome
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say


@dataclass
class Suffering:
    """The account of one blow, built up as it is worked out."""

    victim: Fighter[Character]
    damage: int
    marks: set[Mark] = field(default_factory=set)
    sentences: list[str] = field(default_factory=list)
    arithmetic: list[str] = field(default_factory=list)

    def take(self, wound: "Suffering") -> None:
        """Adds the account of a wound, which knows nothing of what the victim was in the middle of."""
        self.victim = Fighter(wound.victim.sheet, self.victim.stance)
        if wound.victim.stance.stunned:
            self.victim = self.victim.with_stance(stunned=True)
        self.marks |= wound.marks
        self.sentences += wound.sentences
        self.arithmetic += wound.arithmetic

    def outcome(self, opening: str, detail: list[str], *others: Fighter[Character]) -> Outcome[Character]:
        """`opening` is the first sentence of the log line, and `others` are whoever dealt the blow."""
        fighters = (*(one for one in others if one.sheet.id != self.victim.sheet.id), self.victim)
        line = say(
            " ".join([opening, *self.sentences]),
            *(one.sheet for one in fighters),
            detail=" · ".join([*detail, *self.arithmetic]),
            tone="harm" if self.damage else "plain",
        )
        return Outcome(fighters, (line,), "hit", self.damage, marks=frozenset(self.marks))


@dataclass(frozen=True)
class _Touched:
    location: Location
    hp: int
    before: int
    brought: int

    @property
    def total(self) -> int:
        return self.before + self.brought

    @property
    def just_incapacitated(self) -> bool:
        return self.before < self.hp <= self.total


def location_named(name: str) -> Location:
    for location in LOCATIONS:
        if location == (name or "body"):
            return location
    raise Refusal(f"“{name}” is not a location: choose from {', '.join(LOCATIONS)}.")


def _spread(
    campaign: Campaign, wounds: Wounds, hp: int, location: Location, damage: int
) -> tuple[list[_Touched], int]:
    """The locations that a blow touches, hand or foot first, and what it leaves as general damage."""
    touched: list[_Touched] = []
    here: Location | None = None if location in GENERAL else location
    while here and damage:
        injury = wounds.at(here)
        own_hp = stats.location_hp(campaign, hp, here)
        if injury.permanent:
            return touched, 0
        touched.append(_Touched(here, own_hp, injury.damage, damage))
        # Passing on all of it would let one blow to the hand destroy the arm.
        damage = min(damage, max(0, own_hp - injury.damage))
        here = LIMB_OF.get(here)
    return touched, damage


def strike(
    campaign: Campaign,
    victim: Fighter[Character],
    location: Location,
    amount: Sum,
    damage_type: str = "",
    ignores_dr: bool = False,
) -> Action[Suffering]:
    character = victim.sheet
    if immunity := stats.immunity(campaign, character, damage_type):
        return Suffering(victim, 0, sentences=[f"{character.name} is immune."], arithmetic=[immunity])
    dr = 0 if ignores_dr else stats.dr(campaign, character, location, damage_type).value
    suffering = Suffering(victim, max(0, amount.value - dr))
    terms = f" ({amount.account})" if amount.account else ""
    suffering.arithmetic.append(f"damage {amount.value}{terms}" + (f" − DR {dr}" if dr else ""))
    if suffering.damage and character.is_object:
        _dent(campaign, suffering)
    elif suffering.damage:
        suffering.take((yield from _wound(campaign, character, location, suffering.damage)))
        yield from _disturb(campaign, suffering)
    return suffering


def _dent(campaign: Campaign, suffering: Suffering) -> None:
    thing = suffering.victim.sheet
    dented = replace(thing, wounds=replace(thing.wounds, general=thing.wounds.general + suffering.damage))
    suffering.victim = Fighter(dented, suffering.victim.stance)
    if stats.state(campaign, dented) != stats.state(campaign, thing):
        suffering.sentences.append("It breaks.")
        suffering.marks.add("dropped")


@remembered_action
def _wound(campaign: Campaign, character: Character, location: Location, damage: int) -> Action[Suffering]:
    suffering = Suffering(Fighter(character), damage)
    hp = stats.hit_points(campaign, character).value
    before = stats.state(campaign, character)
    health = stats.attribute(campaign, character, "HT")
    touched, general = _spread(campaign, character.wounds, hp, location, damage)
    if location not in GENERAL and not touched:
        suffering.sentences.append(f"The {location} is ruined already, so it changes nothing.")
    total = character.wounds.general + general
    wounds = character.wounds.but(general=total, dead=character.wounds.dead or total >= 2 * hp)
    suffering.arithmetic += [f"{one.location} {one.total}/{one.hp}" for one in touched]
    suffering.arithmetic.append(f"general {total}/{hp}")
    if 2 * general >= hp or any(one.just_incapacitated for one in touched):
        suffering.marks.add("stunned")

    maimed = False
    for one in touched:
        permanent = one.total >= 2 * one.hp
        if not permanent and not wounds.dead and one.just_incapacitated and one.brought >= one.hp:
            title = f"{character.name} rolls health to save the {one.location}"
            saved = yield from check(
                "health", character, title, health, "It is out of action, and a failure ruins it."
            )
            suffering.arithmetic.append(saved.detail)
            permanent = not saved.succeeded
        wounds = wounds.with_injury(wounds.at(one.location).but(damage=one.total, permanent=permanent))
        maimed |= permanent
        if permanent or one.just_incapacitated:
            suffering.marks.add("crippled")
            suffering.sentences.append(
                f"The {one.location} is {'ruined for good' if permanent else 'out of action'}."
            )

    if maimed and before == "active" and total < hp:
        awake = yield from check(
            "health",
            character,
            f"{character.name} rolls health to stay conscious",
            health,
            " ".join(suffering.sentences),
        )
        suffering.arithmetic.append(awake.detail)
        wounds = wounds.but(fainted=not awake.succeeded)

    suffering.victim = Fighter(character.but(wounds=wounds), suffering.victim.stance)
    after = stats.state(campaign, suffering.victim.sheet)
    if after != before:
        suffering.sentences.append(f"{character.name} {'dies' if after == 'dead' else 'falls unconscious'}.")
        if before == "active":
            suffering.marks.add("dropped")
    elif after == "active" and "stunned" in suffering.marks:
        suffering.sentences.append(f"{character.name} is stunned.")
        suffering.victim = suffering.victim.with_stance(stunned=True)
    return suffering


def _disturb(campaign: Campaign, suffering: Suffering) -> Action[None]:
    """Being hurt spoils an aim, and may spoil a spell."""
    character = suffering.victim.sheet
    stance = suffering.victim.stance
    if stance.aim:
        suffering.sentences.append("The aim is lost.")
        suffering.victim = suffering.victim.with_stance(aim=0)
    if not stance.spell:
        return
    if stats.state(campaign, character) == "active":
        title = f"{character.name} rolls willpower to keep casting"
        why = f"Hurt for {suffering.damage} while casting."
        steady = yield from check(
            "willpower", character, title, stats.attribute(campaign, character, "WIL"), why
        )
        suffering.arithmetic.append(steady.detail)
        if steady.succeeded:
            return
    suffering.sentences.append(f"{campaign.name_of(stance.spell)} is lost.")
    suffering.victim = suffering.victim.with_stance(spell="", casting_turns=0)


def where(victim: Character, location: str) -> str:
    return "" if victim.is_object or location == "body" else f" in the {location}"


def harm(campaign: Campaign, victim: Fighter[Character], blow: Harm) -> Action[Outcome[Character]]:
    location = location_named(blow.location)
    amount = Sum.of("from the GM", blow.amount)
    suffering = yield from strike(campaign, victim, location, amount, blow.damage_type, blow.ignores_armour)
    kind = f" {blow.damage_type}" if blow.damage_type else ""
    opening = f"{victim.sheet.name} takes {suffering.damage}{kind} damage{where(victim.sheet, location)}."
    return suffering.outcome(opening, [])
