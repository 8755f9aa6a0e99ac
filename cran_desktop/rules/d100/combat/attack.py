"""One attack: a resisted roll in melee, or a shot against range and size."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from cran_desktop.rules.core.caching import remembered
from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.core.engine import Action, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import arms, skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import wounds
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

COVERS = {"light_cover": "Light cover", "heavy_cover": "Heavy cover"}
HELPLESS = "helpless"


def band(metres: float) -> int:
    """0 from 1 m, 1 from 3 m, 2 from 10 m, 3 from 30 m and so on; −1 from 0.3 m, −2 from 0.1 m."""
    number = Decimal(str(metres))  # As written, so that 0.3 is not a hair under 0.3.
    return 2 * number.adjusted() + (number.as_tuple().digits[0] >= 3)


def range_modifier(campaign: Campaign, metres: float) -> int:
    return -campaign.number("band_step") * band(max(1, metres))


def size_modifier(campaign: Campaign, metres: float) -> int:
    return campaign.number("band_step") * band(metres)


@dataclass(frozen=True)
class Attack:
    attacker: Fighter[Character]
    defender: Fighter[Character]
    weapon: Weapon
    target: Sum
    resisting_skill: str = ""


def attack_of(
    campaign: Campaign,
    attacker: Fighter[Character],
    defender: Fighter[Character] | None,
    weapon: Weapon,
    command: Command,
) -> Attack:
    """Raises Refusal if the rules do not allow it."""
    if defender is None or defender.sheet.id == attacker.sheet.id:
        raise Refusal(f"{attacker.sheet.name} needs someone else to attack: choose a target.")
    target = arms.attack_rating(campaign, attacker.sheet, weapon)
    situations = command.situations + defender.stance.situations
    skill = ""
    if weapon.max_range:
        metres = command.distance
        size = defender.sheet.size
        if metres is None:
            raise Refusal("A shot needs a distance in metres.")
        if metres > weapon.max_range:
            raise Refusal(
                f"The {weapon.name.lower()} reaches {plain(weapon.max_range)} m, not {plain(metres)} m."
            )
        target = target.plus(f"range {plain(metres)} m", range_modifier(campaign, metres))
        target = target.plus(f"size {plain(size)} m", size_modifier(campaign, size))
        target = target.plus("Aim", attacker.stance.aim)
        if covers := [cover for cover in COVERS if cover in situations]:
            target = target.plus(COVERS[covers[-1]], campaign.number(covers[-1]))
    else:
        resistance = arms.resistance(campaign, defender.sheet, HELPLESS in situations)
        opposing = resistance.rating.plus("GM", command.defence_modifier).value
        target = percentile.resisted(target, resistance.name, opposing)
        skill = resistance.skill
    return Attack(attacker, defender, weapon, target.plus("GM", command.modifier), skill)


@remembered
def _having_used(character: Character, skill: str) -> Character:
    return skills.having_used(character, (skill, ""))


@lru_cache(maxsize=256)
def _damage_dice(damage: str, extra: int) -> Dice:
    return parse_dice(damage).with_more(extra, 10)


def resolve(campaign: Campaign, attack: Attack) -> Action[Outcome[Character]]:
    weapon = attack.weapon
    one = _having_used(attack.attacker.sheet, weapon.skill)
    other = _having_used(attack.defender.sheet, attack.resisting_skill)
    attacker = Fighter(one, attack.attacker.stance.but(aim=0) if weapon.max_range else attack.attacker.stance)
    check = yield from percentile.check(campaign, "attack", one.id, "Attack roll", attack.target)
    if not check.degrees:
        line = say(f"{one.name} misses {other.name}.", one, other, detail=check.detail)
        return Outcome((attacker, Fighter(other, attack.defender.stance)), (line,), "miss")

    extra = (check.degrees - 1) * campaign.number("degree_dice")
    dice = _damage_dice(weapon.damage, extra)
    hint = f"These dice include {extra}d10 for {check.degrees} degrees. " if extra else ""
    hint += f"The app adds {plain(dice.constant)}. " if dice.constant else ""
    answer = yield Roll(
        "damage", one.id, "Damage", dice, f"{hint}Armour {stats.armour(campaign, other).value}."
    )
    if isinstance(answer, int):
        amount = Sum.of(f"{dice.bare} rolled", answer).plus("weapon", dice.constant).at_least(0)
    else:
        amount = Sum.of("ruled by the GM", int(answer))
    wound = wounds.strike(campaign, other, amount)
    harm = f" for {wound.damage}" if wound.damage else ", but does no harm"
    article = "a" if weapon.id == arms.PUNCH else "the"
    text = f"{one.name} hits {other.name} with {article} {weapon.name.lower()}{harm}.{wound.news}"
    line = say(
        text, one, other, detail=f"{check.detail} · {wound.detail}", tone="harm" if wound.damage else "plain"
    )
    fighters = (attacker, Fighter(wound.victim, attack.defender.stance))
    return Outcome(fighters, (line,), "hit", wound.damage, check.degrees, wound.marks)
