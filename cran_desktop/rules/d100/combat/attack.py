"""One attack: a resisted roll in melee, or a shot against range and size."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.core.engine import Action, Option, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import (
    AIM,
    GM,
    Sum,
    range_term,
    size_term,
)
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import arms, skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import wounds
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.ground.engagement import Engagement
from cran_desktop.rules.interface.action import Context, Outcome, Result, distance_term, misses
from cran_desktop.rules.interface.apply_effects import added_hint, rolled_amount
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

COVERS = {"light_cover": "Light cover", "heavy_cover": "Heavy cover"}
HELPLESS = "helpless"
_A_PUNCH = message("d100.attack.punch", "a punch")


def band(metres: float) -> int:
    """The band that a range or size is in.

    It is 0 from 1 m, 1 from 3 m, 2 from 10 m, 3 from 30 m and so on; −1 from 0.3 m, −2 from 0.1 m.
    """
    number = Decimal(str(metres))  # As written, so that 0.3 is not a hair under 0.3.
    power_of_ten = number.adjusted()
    first_digit = number.as_tuple().digits[0]
    return 2 * power_of_ten + (1 if first_digit >= 3 else 0)


def range_modifier(campaign: Campaign, metres: float) -> int:
    """What a distance adds to a shot: nothing under 3 m, and a step less for each band beyond."""
    return -campaign.number("band_step") * band(max(1, metres))


def size_modifier(campaign: Campaign, metres: float) -> int:
    """What a target's size adds to a shot: a step for each band."""
    return campaign.number("band_step") * band(metres)


@dataclass(frozen=True)
class Attack:
    """An attack that the rules allow, with the `target` number to roll at or under."""

    attacker: Fighter[Character]
    defender: Fighter[Character]
    weapon: Weapon
    target: Sum
    resisting_skill: str = ""


def cover_of(engagement: Engagement, unticked: tuple[str, ...] = ()) -> str:
    """The key of the best cover that walls or a zone give the target, unless it is unticked."""
    covers = [
        cover for cover in COVERS if cover == f"{engagement.cover}_cover" or cover in engagement.target_in
    ]
    return covers[-1] if covers and covers[-1] not in unticked else ""


def ground_terms(campaign: Campaign, engagement: Engagement) -> tuple[Option, ...]:
    """All that the ground adds to a shot, each with its number, for the GM to untick."""
    terms = [distance_term(engagement, range_modifier(campaign, engagement.metres or 0))]
    if cover := cover_of(engagement):
        terms.append(Option(cover, COVERS[cover], signed(campaign.number(cover))))
    return tuple(terms)


def attack_of(context: Context[Character], attacker: Fighter[Character], weapon: Weapon) -> Attack:
    """The attack that a command amounts to. Raises Refusal if the rules do not allow it."""
    campaign = context.campaign
    command = context.command
    aimed_at = context.only_target()
    defender = aimed_at.fighter
    target = arms.attack_rating(campaign, attacker.sheet, weapon)
    situations = [*command.situations, *defender.stance.situations]
    if cover := cover_of(aimed_at.engagement, command.unticked):
        situations.append(cover)
    skill = ""
    if weapon.max_range:
        metres = context.metres_to(aimed_at)
        size = defender.sheet.size
        if metres is None:
            raise Refusal("A shot needs a distance in metres.")
        if metres > weapon.max_range:
            raise Refusal(
                f"The {weapon.name.lower()} reaches {plain(weapon.max_range)} m, not {plain(metres)} m."
            )
        target = target.plus(range_term(metres), range_modifier(campaign, metres))
        target = target.plus(size_term(size), size_modifier(campaign, size))
        target = target.plus(AIM, attacker.stance.aim)
        covers = [cover for cover in COVERS if cover in situations]
        if covers:
            heaviest = covers[-1]
            target = target.plus(COVERS[heaviest], campaign.number(heaviest))
    else:
        resistance = arms.resistance(campaign, defender.sheet, HELPLESS in situations)
        opposing = resistance.rating.plus(GM, command.defence_modifier).value
        target = percentile.resisted(target, resistance.name, opposing)
        skill = resistance.skill
    return Attack(attacker, defender, weapon, target.plus(GM, command.modifier), skill)


@cached_by_identity
def _with_use_noted(character: Character, skill: str) -> Character:
    return skills.with_use_noted(character, (skill, ""))


@lru_cache(maxsize=256)
def _damage_dice(damage: str, extra: int) -> Dice:
    """A weapon's damage with so many more d10."""
    return parse_dice(damage).with_more(extra, 10)


@cached_by_identity
def _having_tried(attack: Attack) -> tuple[Fighter[Character], Fighter[Character]]:
    """Attacker and defender whatever comes of it: their skills have been used, and an aim is spent."""
    weapon = attack.weapon
    stance = attack.attacker.stance.but(aim=0) if weapon.max_range else attack.attacker.stance
    attacker = Fighter(_with_use_noted(attack.attacker.sheet, weapon.skill), stance)
    defender = Fighter(_with_use_noted(attack.defender.sheet, attack.resisting_skill), attack.defender.stance)
    return attacker, defender


@cached_by_identity
def _damage_prompt(campaign: Campaign, attack: Attack, degrees: int) -> Roll:
    """The prompt for the damage of a hit, with more dice for each degree after the first."""
    extra = (degrees - 1) * campaign.number("degree_dice")
    dice = _damage_dice(attack.weapon.damage, extra)
    hint = f"These dice include {extra}d10 for {degrees} degrees. " if extra else ""
    hint += f"{added_hint(dice.constant)}Armour {stats.armour(campaign, attack.defender.sheet).value}."
    return Roll("damage", attack.attacker.sheet.id, "Damage", dice, hint, decisive=True)


def resolve(campaign: Campaign, attack: Attack) -> Action[Outcome[Character]]:
    """The whole attack: its roll and, if that succeeds, its damage."""
    attacker, defender = _having_tried(attack)
    roll = yield from percentile.check(campaign, "attack", attacker.sheet.id, "Attack roll", attack.target)
    if not roll.degrees:
        line = say(misses(attacker.sheet, defender.sheet), arithmetic=[roll.arithmetic])
        return Outcome((attacker, defender), (line,), (Result(defender.sheet.id, "miss"),))

    damage_roll = _damage_prompt(campaign, attack, roll.degrees)
    answer = yield damage_roll
    wound = wounds.strike(campaign, defender, rolled_amount(damage_roll.dice, answer))
    line = wound.line(_hits(attacker.sheet, defender.sheet, attack.weapon, wound.damage), roll.arithmetic)
    return Outcome((attacker, wound.subject), (line,), (wound.result("hit", roll.degrees),))


def _hits(attacker: Character, defender: Character, weapon: Weapon, damage: int) -> Message:
    """The sentence for an attack that hits."""
    one = attacker.person
    other = defender.person
    means = _A_PUNCH
    if weapon.id != arms.PUNCH:
        means = message("d100.attack.weapon", "the {weapon:lower}", weapon=weapon.named("weapon"))
    if not damage:
        return message(
            "d100.attack.harmless",
            "{attacker} hits {defender} with {means}, but does no harm.",
            attacker=one,
            defender=other,
            means=means,
        )
    return message(
        "d100.attack.hit",
        "{attacker} hits {defender} with {means} for {damage}.",
        public="{attacker} hits {defender} with {means}.",
        attacker=one,
        defender=other,
        means=means,
        damage=defender.amount(damage),
    )
