"""What damage does once it is past DR: limb arithmetic, stun, health rolls, unconsciousness and death."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.engine import Action, Answer, cached_action, with_known_answers
from cran_desktop.rules.core.explained import FROM_GM, Sum
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.cran.body import BodyLocation, Location
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.character.tasks import check
from cran_desktop.rules.cran.combat import flight
from cran_desktop.rules.cran.combat.hurts import hurts_of
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_conditions import end_on_harm
from cran_desktop.rules.interface.health import now_left
from cran_desktop.rules.interface.report import Report, falls, is_stunned, takes_damage
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import DamageEffect
from cran_desktop.rules.model.impact import Blow

Wound = Report[Character]
_Rolls = tuple[tuple[str, Answer], ...]


@dataclass(frozen=True)
class _Touched:
    """A location that a blow reaches: its HP, its damage `before`, and what the blow `brought` to it."""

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


def _spread(
    campaign: Campaign, character: Character, struck: BodyLocation, damage: int
) -> tuple[list[_Touched], int]:
    """The locations that a blow touches, hand or foot first, and what it leaves as general damage."""
    body = stats.body_of(campaign, character)
    hp = stats.hit_points(campaign, character).value
    touched: list[_Touched] = []
    here: BodyLocation | None = struck
    while here and damage and not here.is_general:
        injury = character.wounds.at(here.name)
        if injury.permanent:
            return touched, 0
        own_hp = stats.location_hp(campaign, hp, here)
        touched.append(_Touched(here.name, own_hp, injury.damage, damage))
        # Passing on all of it would let one blow to the hand destroy the arm.
        damage = min(damage, max(0, own_hp - injury.damage))
        here = body.find(here.parent)
    return touched, damage


def strike(
    campaign: Campaign,
    victim: Fighter[Character],
    location: Location,
    amount: Sum,
    damage_type: str = "",
    ignores_dr: bool = False,
    in_full: bool = False,
) -> Action[Wound]:
    """Damage that lands on one location: less its DR, and with all that follows from it.

    A swarm takes little of it, unless it comes `in_full`: over an area, or by the GM's word.
    """
    character = victim.sheet
    rolls: _Rolls = ()
    stuns = False
    if immunity := stats.immunity(campaign, character, damage_type):
        immune = message("cran.wound.immune", "{who} is immune.", who=character.person)
        report = Report(victim, sentences=[immune], arithmetic=[immunity])
    else:
        report = _past_armour(campaign, victim, location, amount, damage_type, ignores_dr, in_full)
    if report.damage and character.is_object:
        _dent(campaign, report)
    elif report.damage:
        wound, rolls = yield from _wound_with_rolls(campaign, character, location, report.damage)
        # The wound knows nothing of what the victim was in the middle of, so that it is worked out only once.
        stuns = wound.subject.stance.stunned
        report.add(wound)
        report.subject = Fighter(
            wound.subject.sheet, victim.stance.but(stunned=True) if stuns else victim.stance
        )
        yield from _disturb(campaign, report)
    end_on_harm(report)
    blow = Blow(
        kind="hit",
        before=hurts_of(character),
        after=hurts_of(report.subject.sheet),
        amount=report.damage,
        rolled=amount.value,
        location=location,
        damage_type=damage_type,
        stuns=stuns,
        rolls=rolls,
        ended=report.conditions_lost_since(character),
    )
    report.blows = (blow,)
    return report


def _past_armour(
    campaign: Campaign,
    victim: Fighter[Character],
    location: Location,
    amount: Sum,
    damage_type: str,
    ignores_dr: bool,
    in_full: bool,
) -> Wound:
    """A report with the damage that gets through, which has done nothing yet."""
    character = victim.sheet
    dr = 0 if ignores_dr else stats.dr(campaign, character, location, damage_type).value
    report = Report(victim, max(0, amount.value - dr), arithmetic=[_less_dr(amount, dr)])
    most = stats.body_of(campaign, character).most_damage
    if most is not None and report.damage > most and not in_full:
        report.damage = most
        report.arithmetic.append(message("cran.wound.at_most", "at most {damage} with no area", damage=most))
    return report


def _less_dr(amount: Sum, dr: int) -> Message:
    """The arithmetic of damage less DR."""
    terms = amount.aside(after_value=True)
    if dr:
        return message(
            "cran.wound.less_dr", "damage {damage}{terms} − DR {dr}", damage=amount.value, terms=terms, dr=dr
        )
    return message("cran.wound.damage", "damage {damage}{terms}", damage=amount.value, terms=terms)


def _dent(campaign: Campaign, report: Wound) -> None:
    """Adds the report's damage to an object, which breaks when the total reaches its HP."""
    thing = report.subject.sheet
    dented = replace(thing, wounds=replace(thing.wounds, general=thing.wounds.general + report.damage))
    report.subject = Fighter(dented, report.subject.stance)
    report.arithmetic.append(now_left("HP", dented.wounds.general, stats.hit_points(campaign, thing).value))
    if stats.state(campaign, dented) != stats.state(campaign, thing):
        report.sentences.append(falls(thing, "broken"))
        report.marks.add("dropped")


@cached_action
def _wound_with_rolls(
    campaign: Campaign, character: Character, location: Location, damage: int
) -> Action[tuple[Wound, _Rolls]]:
    """A wound, and the answers to its health rolls by title."""
    wound, asked = yield from with_known_answers(_wound(campaign, character, location, damage), {})
    return wound, tuple((prompt.title, answer) for prompt, answer in asked)


def _wound(campaign: Campaign, character: Character, location: Location, damage: int) -> Action[Wound]:
    """What damage that is past DR does to a person: the five steps of injury."""
    report = Report(Fighter(character))
    hp = stats.hit_points(campaign, character).value
    before = stats.state(campaign, character)

    # The location takes the damage, and passes on what it had left to its limb and then to general damage.
    struck = stats.body_of(campaign, character).location(location)
    touched, general = _spread(campaign, character, struck, damage)
    if not struck.is_general and not touched:
        ruined = message(
            "cran.wound.already_ruined",
            "The {location} is ruined already, so it changes nothing.",
            location=location,
        )
        report.sentences.append(ruined)
    total = character.wounds.general + general
    wounds = character.wounds.but(general=total, dead=character.wounds.dead or total >= 2 * hp)
    report.arithmetic += [now_left(one.location, one.total, one.hp) for one in touched]
    report.arithmetic.append(now_left("HP", total, hp))

    # Half of HP in one blow stuns, and so does putting a location out of action.
    if 2 * general >= hp or any(one.just_incapacitated for one in touched):
        report.marks.add("stunned")

    # Each location, hand or foot first, may be ruined for good.
    maimed = False
    for one in touched:
        permanent = yield from _cripple(campaign, character, one, wounds.dead, report)
        wounds = wounds.with_injury(wounds.at(one.location).but(damage=one.total, permanent=permanent))
        maimed = maimed or permanent

    # Someone who is newly maimed, and would still be conscious, rolls to stay so.
    if maimed and before == "active" and total < hp:
        title = f"{character.name} rolls health to stay conscious"
        why = " ".join(map(str, report.sentences))
        awake = yield from check("health", character, title, stats.attribute(campaign, character, "HT"), why)
        report.arithmetic.append(
            message("cran.wound.stays_awake", "{roll} to stay conscious", roll=awake.arithmetic)
        )
        wounds = wounds.but(fainted=not awake.succeeded)

    report.subject = Fighter(character.but(wounds=wounds))
    after = stats.state(campaign, report.subject.sheet)
    if after != before:
        report.sentences.append(falls(character, after))
        if before == "active":
            report.marks.add("dropped")
    elif after == "active" and "stunned" in report.marks:
        report.sentences.append(is_stunned(character))
        report.subject = report.subject.with_stance(stunned=True)
    flight.ground_if_brought_down(campaign, character, report)
    return report


def _cripple(
    campaign: Campaign, character: Character, touched: _Touched, killed: bool, report: Wound
) -> Action[bool]:
    """Reports what becomes of one location, and says whether that is permanent."""
    location = touched.location
    permanent = touched.total >= 2 * touched.hp
    in_one_blow = touched.just_incapacitated and touched.brought >= touched.hp
    if in_one_blow and not permanent and not killed:
        title = f"{character.name} rolls health to save the {location}"
        health = stats.attribute(campaign, character, "HT")
        saved = yield from check(
            "health", character, title, health, "It is out of action, and a failure ruins it."
        )
        report.arithmetic.append(
            message(
                "cran.wound.saves", "{roll} to save the {location}", roll=saved.arithmetic, location=location
            )
        )
        permanent = not saved.succeeded

    if permanent:
        report.marks.add("crippled")
        report.sentences.append(
            message("cran.wound.ruined", "The {location} is ruined for good.", location=location)
        )
    elif touched.just_incapacitated:
        report.marks.add("crippled")
        report.sentences.append(
            message("cran.wound.out_of_action", "The {location} is out of action.", location=location)
        )
    return permanent


def _disturb(campaign: Campaign, report: Wound) -> Action[None]:
    """Reports what being hurt interrupts: it spoils an aim, and may spoil a spell."""
    character = report.subject.sheet
    stance = report.subject.stance
    if stance.aim:
        report.sentences.append(
            message("cran.wound.aim_lost", "{who} is put off their aim.", who=character.person)
        )
        report.subject = report.subject.with_stance(aim=0)
    if not stance.spell:
        return
    if stats.state(campaign, character) == "active":
        title = f"{character.name} rolls willpower to keep casting"
        why = f"Hurt for {report.damage} while casting."
        steady = yield from check(
            "willpower", character, title, stats.attribute(campaign, character, "WIL"), why
        )
        report.arithmetic.append(steady.arithmetic)
        if steady.succeeded:
            return
    spell = campaign.named(stance.spell, "the spell")
    report.sentences.append(
        message("cran.wound.spell_lost", "{who} loses hold of {spell}.", who=character.person, spell=spell)
    )
    report.subject = report.subject.with_stance(spell="", casting_turns=0)


def take_damage(
    campaign: Campaign, victim: Fighter[Character], amount: Sum, effect: DamageEffect, in_full: bool = False
) -> Action[Wound]:
    """An effect's damage, which lands on the body."""
    return strike(campaign, victim, "body", amount, effect.damage_type, bool(effect.ignores_armour), in_full)


def harm(campaign: Campaign, victim: Fighter[Character], blow: Harm) -> Action[Outcome[Character]]:
    """Damage that the GM deals directly."""
    location = stats.body_of(campaign, victim.sheet).location(blow.location).name
    amount = Sum.of(FROM_GM, blow.amount)
    report = yield from strike(
        campaign, victim, location, amount, blow.damage_type, blow.ignores_armour, in_full=True
    )
    somewhere = "" if victim.sheet.is_object or location == "body" else location
    return report.outcome(_takes(victim.sheet, report.damage, blow.damage_type, somewhere))


def _takes(victim: Character, damage: int, damage_type: str, location: str) -> Message:
    """The sentence for damage that the GM deals directly."""
    who = victim.person
    amount = victim.amount(damage)
    if damage_type and location:
        public = "{who} takes {type} damage in the {location}."
        if not damage:
            public = "{who} takes no {type} damage in the {location}."
        return message(
            "cran.harm.type_and_location",
            "{who} takes {damage} {type} damage in the {location}.",
            public=public,
            who=who,
            damage=amount,
            type=damage_type,
            location=location,
        )
    if damage_type:
        return message(
            "cran.harm.type",
            "{who} takes {damage} {type} damage.",
            public="{who} takes {type} damage." if damage else "{who} takes no {type} damage.",
            who=who,
            damage=amount,
            type=damage_type,
        )
    if location:
        public = "{who} is hurt in the {location}."
        if not damage:
            public = "{who} takes no damage in the {location}."
        return message(
            "cran.harm.location",
            "{who} takes {damage} damage in the {location}.",
            public=public,
            who=who,
            damage=amount,
            location=location,
        )
    return takes_damage(victim, damage)
