"""The d100 rules on one page, with a campaign's values."""

from dataclasses import replace

from cran_desktop.exchange.interface.document import Section, TableRow
from cran_desktop.exchange.interface.sections import formula, joined, lookup, prose, ready_conditions, worked
from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.d100.character.stats import AVERAGE, aging_loss
from cran_desktop.rules.d100.combat import attack, planning, situations
from cran_desktop.rules.d100.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.d100.manoeuvres import Manoeuvre, Situation
from cran_desktop.rules.d100.session import contests, experience
from cran_desktop.rules.d100.system import D100_SYSTEM
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.campaign import Campaign

RANGES = (3, 10, 30, 100, 300, 1000, 3000)
AGES = (30, 34, 38, 42, 50, 60, 70)
SIZES = (0.1, 0.3, 1, 3, 10, 30, 100)


def reference(campaign: Campaign) -> list[Section]:
    """The sections of the rules reference."""
    ranges = ((metres, signed(attack.range_modifier(campaign, metres))) for metres in RANGES)
    sizes = ((metres, signed(attack.size_modifier(campaign, metres))) for metres in SIZES)
    return [
        _rolls(campaign),
        _turns(campaign),
        _attacks(campaign),
        lookup("From, m", "Range", ranges),
        lookup("From, m", "Size", sizes),
        _wounds(campaign),
        lookup("Endurance", "Heals", worked(campaign, "healing", "Endurance", range(30, 101, 10))),
        ready_conditions(campaign, words_for(EFFECT_HOOKS, campaign)),
        _characters(campaign),
        prose(
            "Ageing",
            (
                "What is lost by each age.",
                "The body is Agility, Endurance, Reflexes and Strength; hand and eye are Dexterity and Perception.",
            ),
        ),
        _aging(campaign),
    ]


def _rolls(campaign: Campaign) -> Section:
    number = campaign.number
    under = "at or under" if campaign.text("equal_roll") == "succeeds" else "under"
    return prose(
        "Rolls",
        ("Success.", f"Roll d100 {under} a skill or characteristic. No number always succeeds or fails."),
        (
            "Normal circumstances.",
            f"{signed(number('normal_circumstances'))} with references, equipment, materials and time. "
            "Never in combat.",
        ),
        ("Resistance.", f"Add {AVERAGE} and take off the rating that opposes you."),
        (
            "Degrees.",
            f"A success has one, and one more for each full {number('degree_step')} that the roll is below "
            "the target.",
        ),
        (
            "Contests.",
            "Each side rolls, resisted by the other. More degrees takes the exchange, a tie is rolled again, "
            f"and {contests.TO_WIN} exchanges win. {number('tie_limit')} ties in a row are a draw.",
        ),
    )


def _turns(campaign: Campaign) -> Section:
    seconds = plain(D100_SYSTEM.round_seconds or 0)
    return prose(
        "A round",
        ("Order.", f"Highest Reflexes first, then Perception. A round lasts {seconds} seconds."),
        (
            "Speed,",
            f"in km/h or metres a round: walk {campaign.number('walk')}; run {formula(campaign, 'run')}; "
            f"when also acting {formula(campaign, 'acting_speed')}.",
        ),
        (
            "A vehicle",
            "moves once a round in its driver's turn, with its own speed as the run, and carries all aboard.",
        ),
        ("Using a thing", "or trying a skill takes a Ready."),
        *(
            (f"{one.name}.", joined(one.description, _numbers(campaign, one), by=" "))
            for one in campaign.offered(Manoeuvre)
        ),
    )


def _numbers(campaign: Campaign, manoeuvre: Manoeuvre) -> str:
    grapple = "A resisted Grapple roll" if manoeuvre.no_damage and not manoeuvre.skill else ""
    effects = words_for(EFFECT_HOOKS, campaign).on_hit(manoeuvre.effects)
    return joined(grapple, planning.numbers_of(manoeuvre), effects, by="; ")


def _attacks(campaign: Campaign) -> Section:
    number = campaign.number
    wears = " It loses as much as it stopped." if campaign.text("armour") == "wears" else ""
    return prose(
        "Attacks",
        (
            "Melee.",
            "One roll of skill + the weapon's to-hit, resisted by the defender's best usable melee skill or "
            "Dodge. The helpless resist with 0.",
        ),
        (
            "Damage.",
            f"The weapon's dice, and {number('degree_dice')}d10 for each degree after the first. A punch does "
            f"{number('punch_dice')}d10. Armour comes off first.{wears}",
        ),
        (
            "Shots.",
            f"Skill + to-hit + range + size, with no resistance. Aim adds {number('aim_bonus')} a round, "
            f"up to {number('aim_limit')}.",
        ),
        (
            "Areas.",
            "A shot at a point, with no size, cover or extra damage. A missed circle lands "
            f"1d{number('scatter_die')} m off (at most {number('scatter_limit')}% of the distance), at 1d12 o'clock. "
            f"One damage roll for all; a Dodge leaves {number('dodged_damage')}% of it.",
        ),
        *((f"{one.name}:", f"{situations.numbers_of(one)}.") for one in campaign.offered(Situation)),
    )


def _wounds(campaign: Campaign) -> Section:
    number = campaign.number
    return prose(
        "Wounds",
        (
            "Wounded",
            f"once damage adds up to {number('wounded_at')}% of Endurance: {signed(number('wounded'))} to roll "
            "and to resist.",
        ),
        ("Unconscious", f"from {number('unconscious_at')}% of Endurance."),
        ("Dead", f"from {number('dead_at')}% of Endurance."),
        ("Objects", "break when their damage reaches their structure."),
        ("First aid", f"heals {number('first_aid_dice')}d10 for each degree, of the damage since the last."),
        ("A day's rest", f"heals this much, or {number('care')} times as much under care:"),
    )


def _characters(campaign: Campaign) -> Section:
    number = campaign.number
    gains = joined(*map(signed, campaign.table("term_points").values()), by=", ")
    hours = (
        f"{experience.hours_for_a_point(campaign, key)} hours of {name}"
        for key, name in experience.ACTIVITIES.items()
    )
    return prose(
        "Characters",
        (
            "Characteristics.",
            f"Each is {number('base')} + its own d10. Then spread {number('points')} points, taking none past "
            f"{number('highest')}.",
        ),
        ("Skills.", f"{number('skill_base')} + aptitude − {AVERAGE} + culture + careers + experience."),
        (
            "Careers",
            f"begin at {number('starting_age')}. A term of {counted(number('term_years'), 'year')} gives {gains} "
            f"to its skills, and careers give one skill at most {number('career_limit')}.",
        ),
        ("Experience.", f"+1 to a skill for {joined(*hours, by=', or ')}. Spare hours carry over."),
    )


def _aging(campaign: Campaign) -> Section:
    def losses(key: str) -> list[str]:
        return [plain(-aging_loss(campaign, age, key)) for age in AGES]

    table = lookup("Age", "Body", zip(AGES, losses("Strength"), strict=True))
    return replace(table, rows=[*table.rows, TableRow(["Hand, eye", *losses("Dexterity")])])
