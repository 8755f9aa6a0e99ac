"""What the log says of a CRAN attack."""

from collections.abc import Callable

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Aside, Message, Text, message
from cran_desktop.rules.cran.character.arms import Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.equipment import Shield, Weapon
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.action import misses, with_weapon

# By the defence that was declared, and whether the attack was a shot.
_DEFENDED = {
    ("block", False): message("cran.attack.blocked", "{attacker} attacks {defender}, who blocks {means}."),
    ("parry", False): message("cran.attack.parried", "{attacker} attacks {defender}, who parries {means}."),
    ("dodge", False): message("cran.attack.dodged", "{attacker} attacks {defender}, who dodges {means}."),
    ("block", True): message("cran.shot.blocked", "{attacker} shoots at {defender}, who blocks the shot."),
    ("parry", True): message("cran.shot.parried", "{attacker} shoots at {defender}, who parries the shot."),
    ("dodge", True): message("cran.shot.dodged", "{attacker} shoots at {defender}, who dodges."),
}
# By whether the manoeuvre changes any number, and whether a defence was declared.
_EXCHANGES = {
    (False, False): message("cran.means.plain", ""),
    (False, True): message("cran.means.plain_against", "{manoeuvre} against {declared}"),
    (True, False): message("cran.means.manoeuvre", "{manoeuvre}"),
    (True, True): message("cran.means.manoeuvre_against", "{manoeuvre} against {declared}"),
}


def _is_shot(way: Wielded) -> bool:
    return way.is_missile and not (way.thrown or way.weapon.natural)


@cached_by_identity
def _means(attacker: Character, way: Wielded) -> Message:
    """What the attack is made with."""
    if way.thrown:
        return message("cran.means.thrown", "a thrown {weapon:lower}", weapon=way.weapon.named("weapon"))
    if way.item is None:
        return message("cran.means.unarmed", "a punch")
    return with_weapon(attacker, way.weapon, way.weapon.natural)


def hits(attacker: Character, defender: Character, way: Wielded, location: str, damage: int) -> Message:
    """The sentence for an attack that hits."""
    whom: Text = defender.person
    if location != "body":
        whom = message("cran.attack.place", "{who} in the {location}", who=whom, location=location)
    if not damage and _is_shot(way):
        sentence = message(
            "cran.shot.harmless", "{attacker} shoots {defender} with {means}, but does no harm."
        )
    elif not damage:
        sentence = message(
            "cran.attack.harmless", "{attacker} hits {defender} with {means}, but does no harm."
        )
    elif _is_shot(way):
        sentence = message(
            "cran.shot.hit",
            "{attacker} shoots {defender} with {means} for {damage}.",
            public="{attacker} shoots {defender} with {means}.",
        )
    else:
        sentence = message(
            "cran.attack.hit",
            "{attacker} hits {defender} with {means} for {damage}.",
            public="{attacker} hits {defender} with {means}.",
        )
    sentence = sentence.filled(attacker=attacker.person, defender=whom, means=_means(attacker, way))
    return sentence.filled(damage=defender.amount(damage)) if damage else sentence


def stopped(attacker: Character, defender: Character, verdict: str, declared: str, way: Wielded) -> Message:
    """The sentence for an attack that does not hit."""
    means = _means(attacker, way)
    if verdict == "miss":
        return misses(attacker, defender, means, _is_shot(way))
    if verdict == "shield":
        sentence = message(
            "cran.attack.shield", "{attacker} attacks {defender}, but strikes only the shield."
        )
    elif _is_shot(way):
        sentence = _DEFENDED[declared, True]
    else:
        sentence = _DEFENDED[declared, False].filled(means=means)
    return sentence.filled(attacker=attacker.person, defender=defender.person)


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
def exchange(manoeuvre: Manoeuvre, weapon: Weapon, declared: str) -> Message:
    """How the attack was made and met, such as "Heavy blow against block". A plain attack alone goes unsaid."""
    changes_numbers = bool(manoeuvre.at or manoeuvre.defence or manoeuvre.damage)
    phrase = _EXCHANGES[changes_numbers, (declared, False) in _DEFENDED]
    return phrase.filled(manoeuvre=manoeuvre.named(), weapon=weapon.named(), declared=declared)


def arithmetic(at: Sum, defence: Sum, pr: int) -> Callable[[int], Message]:
    """A function that gives the arithmetic of an attack roll from its total.

    It reads "rolled 9 + 7 AT − 3 DEF = 13, needs 11", or with nothing to add, "rolled 9, needs 11".
    """
    both = message("cran.attack.terms", "AT: {at}; DEF: {defence}", at=at.listed, defence=defence.listed)
    if pr:
        needs = message("cran.attack.needs_with_pr", "needs {result} with PR {pr}", result=11 + pr, pr=pr)
    else:
        needs = message("cran.attack.needs", "needs 11")
    if at.value or defence.value:
        phrase = message(
            "cran.attack.roll",
            "rolled {total}{at_term}{defence_term} = {result}, {needs}{terms}",
            at_term=_at_term(at.value),
            defence_term=_defence_term(defence.value),
        )
    else:
        phrase = message("cran.attack.bare_roll", "rolled {total}, {needs}{terms}")
    phrase = phrase.filled(needs=needs, terms=Aside(both, at.by_gm or defence.by_gm))
    phrase = phrase.filled(at=at.value, defence=defence.value)  # For `cran replay`.
    edge = at.value - defence.value
    return lambda total: phrase.filled(total=total, result=total + edge)


def _at_term(at: int) -> Text:
    if at < 0:
        return message("cran.attack.less_at", " − {at} AT", at=-at)
    return message("cran.attack.plus_at", " + {at} AT", at=at) if at else ""


def _defence_term(defence: int) -> Text:
    if defence < 0:
        return message("cran.attack.plus_defence", " + {defence} for poor DEF", defence=-defence)
    return message("cran.attack.less_defence", " − {defence} DEF", defence=defence) if defence else ""
