"""What the log says of a CRAN attack."""

from collections.abc import Callable

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Aside, Message, message
from cran_desktop.rules.cran.character.arms import Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.equipment import Shield, Weapon
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.action import misses

# By the defence that was declared, and whether the attack was a shot.
_DEFENDED = {
    ("block", False): message("cran.attack.blocked", "{defender} blocks {attacker}'s attack."),
    ("block", True): message("cran.shot.blocked", "{defender} blocks {attacker}'s shot."),
    ("parry", False): message("cran.attack.parried", "{defender} parries {attacker}'s attack."),
    ("parry", True): message("cran.shot.parried", "{defender} parries {attacker}'s shot."),
    ("dodge", False): message("cran.attack.dodged", "{defender} dodges {attacker}'s attack."),
    ("dodge", True): message("cran.shot.dodged", "{defender} dodges {attacker}'s shot."),
}
_AGAINST = {
    "block": message("cran.means.block", "{means} against block"),
    "parry": message("cran.means.parry", "{means} against parry"),
    "dodge": message("cran.means.dodge", "{means} against dodge"),
}


def hits(attacker: Character, defender: Character, location: str, damage: int) -> Message:
    """The sentence for an attack that hits."""
    one = attacker.person
    other = defender.person
    amount = defender.amount(damage)
    if location == "body" and damage:
        return message(
            "cran.attack.hit",
            "{attacker} hits {defender} for {damage}.",
            public="{attacker} hits {defender}.",
            attacker=one,
            defender=other,
            damage=amount,
        )
    if location == "body":
        return message(
            "cran.attack.harmless",
            "{attacker} hits {defender}, but does no harm.",
            attacker=one,
            defender=other,
        )
    if damage:
        return message(
            "cran.attack.hit_location",
            "{attacker} hits {defender} in the {location} for {damage}.",
            public="{attacker} hits {defender} in the {location}.",
            attacker=one,
            defender=other,
            location=location,
            damage=amount,
        )
    return message(
        "cran.attack.harmless_location",
        "{attacker} hits {defender} in the {location}, but does no harm.",
        attacker=one,
        defender=other,
        location=location,
    )


def stopped(attacker: Character, defender: Character, verdict: str, declared: str, is_shot: bool) -> Message:
    """The sentence for an attack that does not hit."""
    if verdict == "miss":
        return misses(attacker, defender)
    if verdict == "shield":
        return message(
            "cran.attack.shield",
            "{attacker} strikes {defender}'s shield.",
            attacker=attacker.person,
            defender=defender.person,
        )
    return _DEFENDED[declared, is_shot].filled(attacker=attacker.person, defender=defender.person)


def gear_struck(thing: Shield | Weapon, shattered: bool) -> Message:
    """The sentence for a shield or weapon that takes a blow."""
    name = thing.named(thing.noun)
    if shattered:
        return message("cran.gear.shatters", "The {thing:lower} shatters.", thing=name)
    return message("cran.gear.holds", "The {thing:lower} holds.", thing=name)


def damage_to_gear(amount: Sum, hp: int) -> Message:
    """The arithmetic of a blow to a shield or weapon."""
    return message(
        "cran.gear.damage",
        "damage {damage}{terms} against HP {hp}",
        damage=amount.value,
        terms=amount.aside(),
        hp=hp,
    )


@cached_by_identity
def means(manoeuvre: Manoeuvre, way: Wielded, declared: str) -> Message:
    """How the attack was made and met, such as "Heavy blow, sword against block". A plain attack goes unsaid."""
    if way.thrown:
        phrase = message("cran.means.thrown", "thrown {weapon:lower}", weapon=way.weapon.named())
    else:
        phrase = message("cran.means.weapon", "{weapon:lower}", weapon=way.weapon.named())
    if manoeuvre.at or manoeuvre.defence or manoeuvre.damage:
        phrase = message(
            "cran.means.manoeuvre", "{manoeuvre}, {weapon}", manoeuvre=manoeuvre.named(), weapon=phrase
        )
    return _AGAINST[declared].filled(means=phrase) if declared in _AGAINST else phrase


def arithmetic(at: Sum, defence: Sum, pr: int) -> Callable[[int], Message]:
    """A function that gives the arithmetic of an attack roll from its total."""
    both = message("cran.attack.terms", "AT: {at}; DEF: {defence}", at=at.listed, defence=defence.listed)
    terms = Aside(both, at.by_gm or defence.by_gm)
    edge = at.value - defence.value
    if pr:
        phrase = message(
            "cran.attack.roll_with_pr", "{total} + AT {at} − DEF {defence} = {result}, PR {pr}{terms}", pr=pr
        )
    else:
        phrase = message("cran.attack.roll", "{total} + AT {at} − DEF {defence} = {result}{terms}")
    phrase = phrase.filled(at=at.value, defence=defence.value, terms=terms)
    return lambda total: phrase.filled(total=total, result=total + edge)
