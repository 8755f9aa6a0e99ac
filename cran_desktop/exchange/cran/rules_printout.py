"""The CRAN rules on one page, with a campaign's values."""

from itertools import groupby

from cran_desktop.exchange.interface.document import Field, Section, Table, TableRow
from cran_desktop.exchange.interface.sections import formula, joined, lookup, prose, ready_conditions, worked
from cran_desktop.rules.core.dice import THREE_D6
from cran_desktop.rules.core.formatting import percent, plain, signed
from cran_desktop.rules.cran.body import HUMAN
from cran_desktop.rules.cran.character import points, tasks
from cran_desktop.rules.cran.combat import attack, planning
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.cran.manoeuvres import Manoeuvre, Situation
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.campaign import Campaign

RANGES = (5, 10, 20, 30, 50, 100, 150)
SIZES = (0.2, 0.5, 1, 2, 4, 8, 16)
_ROUNDING = {"down": "down", "nearest": "to the nearest", "up": "up"}


def reference(campaign: Campaign) -> list[Section]:
    """The sections of the rules reference."""
    chances = ((target, percent(THREE_D6.chance_at_most(target)).replace("%", "")) for target in range(6, 16))
    costs = ((level, plain(points.skill_cost(campaign, level))) for level in range(1, 11))
    parts = dict.fromkeys(location.part for location in HUMAN.locations)
    aims = ((part, signed(campaign.number(f"aim_{part}"))) for part in parts if part != "body")
    return [
        _tasks(campaign),
        lookup("Target", "Chance, %", chances),
        _turn(campaign),
        lookup("Level", "Each turn", worked(campaign, "defences", "level", range(10))),
        _manoeuvres(campaign),
        _attack(campaign),
        lookup("Aimed at", "AT", aims),
        _missiles(campaign),
        lookup("Range, m", "AT", worked(campaign, "range", "metres", RANGES, signed)),
        lookup("Size, m", "AT", worked(campaign, "size", "metres", SIZES, signed)),
        _injury(campaign),
        _situations(campaign),
        ready_conditions(campaign, words_for(EFFECT_HOOKS, campaign)),
        _load(campaign),
        lookup("ST", "Capacity", worked(campaign, "capacity", "ST", range(7, 17))),
        lookup("Health", "Heals", worked(campaign, "recovery", "health", range(7, 17))),
        _experience(campaign),
        lookup("Level", "Exp", costs),
    ]


def _tasks(campaign: Campaign) -> Section:
    bases = (f"{campaign.number(f'task_{one}')} if {one}" for one in ("easy", "average", "hard"))
    training = joined(*(f"{level} {word}" for level, word in tasks.TRAINING.items() if level), by=", ")
    book = " It must be in the caster's spell book." if campaign.text("spell_books") == "required" else ""
    return prose(
        "Tasks and spells",
        (
            "Roll 3d6 at or under",
            f"{joined(*bases, by=', ')}, + (AG or IQ − 10) + skill level − the task's minimum level. Below the "
            "minimum you cannot try. An attribute is its own target.",
        ),
        ("Minimum levels", f"stand for training: {training}, {tasks.MASTERY} mastery."),
        (
            "A spell",
            f"is a task of its college.{book} To resist, roll the named attribute less the caster's margin. A "
            "caster who is hurt rolls willpower or loses the spell.",
        ),
    )


def _turn(campaign: Campaign) -> Section:
    return prose(
        "A turn",
        ("Initiative", f"is {formula(campaign, 'initiative')}; perception breaks a tie."),
        ("Using a thing", "or trying a task takes a Ready."),
        ("A trip, disarm or grab", "is resisted less the attacker's ST − 10."),
        (
            "On your turn",
            "choose a manoeuvre, which holds until your next, and regain your blocks and parries:",
        ),
    )


def _manoeuvres(campaign: Campaign) -> Table:
    fields = [
        Field("Manoeuvre", 3.2, "name"),
        Field("AT", 1.3, "number"),
        Field("DEF", 1.5, "number"),
        Field("Move", 2.6),
        Field("Also", 5.5),
    ]
    rows = []
    for one in campaign.offered(Manoeuvre):
        also = joined(
            "melee" if one.action == "melee attack" else "",
            "no damage" if one.no_damage else "",
            words_for(EFFECT_HOOKS, campaign).listed(one.effects),
            one.damage and f"damage {signed(one.damage)}",
            one.extra_defences and f"{signed(one.extra_defences)} block or parry",
            {"any": "", "dodge only": "dodge only", "none": "no defence"}[one.allows],
            by=", ",
        )
        rows.append(
            TableRow(
                [one.name, signed(one.at) if one.attacks else "–", signed(one.defence), one.movement, also]
            )
        )
    return Table("Manoeuvres", fields, rows)


def _chart() -> str:
    """Read off the rule itself, for a defender with no shield."""
    bands = {
        verdict.key: list(run)
        for verdict, run in groupby(range(30), lambda total: attack.chart(total, 0, True))
    }
    miss = bands["miss"][-1]
    defended = bands["defended"]
    return (
        f"{miss} or less misses; {defended[0]}–{defended[-1]} is defended; up to {defended[-1]} + PR strikes "
        "the shield; more hits."
    )


def _attack(campaign: Campaign) -> Section:
    capped = campaign.text("maximum_damage") == "after_skill"
    limit = "up to the weapon's maximum"
    bonus = "+ the style's bonus"
    return prose(
        "An attack",
        (
            "1. The defender declares",
            f"a block, a parry or a dodge (DEF {signed(campaign.number('dodge'))}). Melee against no defence "
            "hits without a roll.",
        ),
        ("2. Roll 3d6 + AT − DEF:", _chart()),
        (
            "3. Damage",
            f"is dice + ST − 10 {f'{bonus}, {limit}' if capped else f'({limit}) {bonus}'}, less DR. A shield or "
            "parrying weapon shatters if one blow reaches its HP. Each point of ST that a weapon lacks gives "
            f"AT {signed(campaign.number('under_strength'))}.",
        ),
    )


def _missiles(campaign: Campaign) -> Section:
    number = campaign.number
    rolled = campaign.text("undefended_missiles") == "roll"
    return prose(
        "Missiles",
        ("Speed", "divides the defender's base DEF, rounded up."),
        ("An area", "has one attack roll, against each victim's dodge, and one damage roll with no ST."),
        (
            "Objects and the undefended" if rolled else "Objects",
            f"have DEF {plain(number('undefended_def'))}."
            + ("" if rolled else " The undefended are hit with no roll."),
        ),
        (
            "Aim",
            f"gives AT {signed(number('aim_bonus'))} a turn, up to {number('aim_limit')}. A wound spoils it.",
        ),
    )


def _injury(campaign: Campaign) -> Section:
    number = campaign.number

    def by(key: str) -> str:
        return signed(number(key))

    return prose(
        "Injury",
        (
            "General damage",
            "is all that body and head take, and what another location takes until its HP are used up. At HP "
            "you fall unconscious; at twice HP you die.",
        ),
        (
            "A location has",
            f"{number('limb_share')}% of HP (arm, leg), {number('extremity_share')}% (hand, foot) or "
            f"{number('eye_share')}% (eye), rounded {_ROUNDING[campaign.text('limb_rounding')]}, at least 1. "
            "A hand or foot passes its damage through its limb.",
        ),
        (
            "Out of action",
            "at its HP, and lost for good at twice that. If one blow did its full HP, roll health or lose it. "
            "After a loss, roll health or faint.",
        ),
        (
            "Stunned",
            "by one blow of half HP, or that puts a location out of action: lose the next turn, "
            f"DEF {by('stunned_def')}.",
        ),
        (
            "Handicaps.",
            f"Leg or foot out: AT and DEF {by('lame')}, Move {number('lame_move')}. One eye: AT "
            f"{by('one_eye_melee')}, at range {by('one_eye_ranged')}. Blind: both {by('blind')}. Off hand: both "
            f"{by('off_hand')}.",
        ),
        (
            "A creature",
            "is lame with over a quarter of its legs out, and grounded with a wing out. With no hands it only "
            "dodges. A flyer ignores low walls and what is underfoot.",
        ),
    )


def _situations(campaign: Campaign) -> Table:
    rows = [TableRow([one.name, planning.numbers_of(one)]) for one in campaign.offered(Situation)]
    return Table("Situations", [Field("Situation", 2, "name"), Field("Effect", 3)], rows)


def _load(campaign: Campaign) -> Section:
    return prose(
        "Load and rest",
        ("Move", f"is {formula(campaign, 'move')} metres."),
        ("Encumbrance", f"is {formula(campaign, 'encumbrance')}, in kg. Over capacity no one moves."),
        ("A day's rest", "heals general damage and every location at once."),
    )


def _experience(campaign: Campaign) -> Section:
    return prose(
        "Experience",
        (
            "An award",
            f"is {formula(campaign, 'award')}, for a rating from 1 to 4 and all the exp ever gained.",
        ),
        ("Raising a skill", "costs the difference between these totals:"),
    )
