"""First aid on a patient, in a fight or out of one."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.core.engine import Action, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import healing
from cran_desktop.rules.d100.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.action import Outcome, Result
from cran_desktop.rules.interface.apply_effects import rolled_amount
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

USUAL_SKILL = "first-aid"
_THEMSELVES = message("d100.aid.themselves", "themselves")


@dataclass(frozen=True)
class FirstAid:
    """A try at first aid with a `skill`, against a `target` number. The helper may be the patient."""

    helper: Fighter[Character]
    patient: Fighter[Character]
    skill: str
    target: Sum


def skill_of(campaign: Campaign, manoeuvre: Manoeuvre | None) -> str:
    """The id of the skill that a manoeuvre of first aid rolls. It is empty if the campaign has none."""
    if manoeuvre and manoeuvre.skill:
        return manoeuvre.skill
    return USUAL_SKILL if USUAL_SKILL in campaign.entries else ""


def rating(campaign: Campaign, helper: Character, skill: str) -> Sum:
    """The helper's skill, with wounds and conditions."""
    name = campaign.name_of(skill) or "no skill"
    return stats.hindered(campaign, helper, Sum.of(name, skills.rating(campaign, helper, (skill, "")).value))


def treatable(patient: Character) -> int:
    """The damage that the patient has taken since their last first aid."""
    return max(0, patient.damage - patient.treated)


def in_words(campaign: Campaign, patient: Character) -> str:
    """What a success would do for a patient."""
    return f"Heals {campaign.number('first_aid_dice')}d10 for each degree, up to {treatable(patient)}"


def why_not(campaign: Campaign, patient: Character) -> str:
    """Why first aid can do nothing for someone, or nothing if it can."""
    if patient.is_object:
        return f"First aid does not mend {patient.name}."
    if stats.state(campaign, patient) == "dead":
        return f"{patient.name} is dead, and the dead do not heal."
    if not patient.damage:
        return f"{patient.name} is not hurt."
    if not treatable(patient):
        return f"{patient.name} has taken no damage since their last first aid."
    return ""


def resolve(campaign: Campaign, aid: FirstAid) -> Action[Outcome[Character]]:
    """The skill's roll and, if that succeeds, the healing. Raises Refusal if there is nothing to treat."""
    if reason := why_not(campaign, aid.patient.sheet):
        raise Refusal(reason)
    helper = replace(aid.helper, sheet=skills.with_use_noted(aid.helper.sheet, (aid.skill, "")))
    is_alone = aid.patient.sheet.id == helper.sheet.id
    patient = helper if is_alone else aid.patient
    who = helper.sheet.person
    whom = _THEMSELVES if is_alone else patient.sheet.person

    roll = yield from percentile.check(campaign, "first aid", helper.sheet.id, "First aid", aid.target)
    if not roll.degrees:
        fails = message(
            "d100.aid.fails", "{who} tries first aid on {patient}, in vain.", who=who, patient=whom
        )
        line = say(fails, arithmetic=[roll.arithmetic])
        return Outcome((helper,), (line,), (Result(patient.sheet.id, "failure"),))

    most = treatable(patient.sheet)
    dice = parse_dice(f"{roll.degrees * campaign.number('first_aid_dice')}d10")
    hint = f"At most {most}: the damage since the last first aid."
    rolled = rolled_amount(dice, (yield Roll("healing", helper.sheet.id, "Healing", dice, hint)))
    amount = rolled.brought_to(message("d100.term.treatable", "only what is new"), min(most, rolled.value))

    report = healing.mend(campaign, patient, amount.value)
    report.subject = report.subject.with_sheet(treated=report.subject.sheet.damage)
    heals = message(
        "d100.aid.heals",
        "{who} gives {patient} first aid, which heals {amount}.",
        public="{who} gives {patient} first aid.",
        who=who,
        patient=whom,
        amount=patient.sheet.amount(amount.value),
    )
    terms = amount.aside(after_value=True)
    healed = message("d100.aid.healing", "healing {amount}{terms}", amount=amount.value, terms=terms)
    line = report.line(heals, roll.arithmetic, healed, tone="good")
    fighters = (report.subject,) if is_alone else (helper, report.subject)
    return Outcome(fighters, (line,), (report.result("success", roll.degrees),))
