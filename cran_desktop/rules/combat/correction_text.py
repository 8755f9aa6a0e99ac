"""What the log says of a correction."""

from typing import Any

from cran_desktop.rules.core.engine import Answer, Prompt, Roll
from cran_desktop.rules.core.messages import Amount, Message, Named, Person, message
from cran_desktop.rules.interface.health import DamageTotal, left_changes
from cran_desktop.rules.interface.report import Report, falls, is_stunned
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import condition_sentences
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.impact import Blow
from cran_desktop.rules.model.sheet import Sheet, State


def opening(its_round: int) -> Message:
    if not its_round:
        return message("correction.made", "The GM makes a correction.")
    return message("correction.of_round", "The GM corrects round {round}.", round=its_round)


def amended(who: Person, old: Blow, new: Blow) -> Message | None:
    """The sentence for how a blow has changed, or None if it has not."""
    if (old.kind, old.amount, old.location) == (new.kind, new.amount, new.location):
        return None
    if new.kind == "miss" and old.kind == "healing":
        return message("correction.not_healed", "{who} is not healed after all.", who=who)
    if new.kind == "miss":
        return message("correction.missed", "{who} is not hit after all.", who=who)
    amount = Amount(new.amount, who.person)
    was = Amount(old.amount, who.person)
    if new.kind == "healing":
        sentence = message(
            "correction.healing",
            "{who} is healed by {amount}, not {was}.",
            public="{who} is healed.",
            was=was,
        )
    elif old.kind == "miss":
        sentence = message(
            "correction.hit",
            "{who} is hit{where} for {amount} after all.",
            public="{who} is hit{where} after all.",
        ).filled(where=_where(new))
    elif old.location != new.location:
        sentence = message(
            "correction.elsewhere",
            "{who} is hit in the {location} for {amount}, not in the {other} for {was}.",
            public="{who} is hit in the {location}, not in the {other}.",
            location=new.location,
            other=old.location,
            was=was,
        )
    else:
        public = (
            "{who} is hit{where}, but harder."
            if new.amount > old.amount
            else "{who} is hit{where}, but less hard."
        )
        sentence = message(
            "correction.damage", "{who} is hit{where} for {amount}, not {was}.", public=public, was=was
        ).filled(where=_where(new))
    return sentence.filled(who=who, amount=amount)


def _where(blow: Blow) -> Message | str:
    if blow.location in ("", "body"):
        return ""
    return message("correction.where", " in the {location}", location=blow.location)


def never_took_hold(sheet: Sheet, name: Named) -> Message:
    """The sentence for a condition or a situation that should not have begun."""
    if state := condition_sentences.as_state(name):
        return message("correction.never_was", "{who} was never {name}.", who=sheet.person, name=state)
    return message("correction.never_held", "{who} was never under {name}.", who=sheet.person, name=name)


def goes_on(sheet: Sheet, condition: Condition) -> Message:
    return condition_sentences.goes_on(sheet.person, condition.named())


def stun(sheet: Sheet, stunned: bool) -> Message:
    if stunned:
        return is_stunned(sheet)
    return message("correction.not_stunned", "{who} is not stunned.", who=sheet.person)


def less_armour(rolled: int, taken: int) -> Message:
    return message(
        "correction.less_armour", "damage {damage} − armour {armour}", damage=rolled, armour=rolled - taken
    )


def rolled(roll: Prompt, answer: Answer) -> Message:
    """The arithmetic of a roll that a correction called for."""
    assert isinstance(roll, Roll)
    verdict = roll.verdict(answer).name
    if isinstance(answer, str):
        return message(
            "correction.ruled", "{roll}: the GM rules a {verdict}", roll=roll.title, verdict=verdict
        )
    return message(
        "correction.rolled", "{roll}: {total}, a {verdict}", roll=roll.title, total=answer, verdict=verdict
    )


def of_effects(report: Report[Any]) -> list[Message]:
    """The sentences for the effects of a blow, but for how they left its victim, which `differences` tells."""
    sheet = report.subject.sheet
    states: tuple[State, ...] = ("unconscious", "dead", "broken")
    outdated = [is_stunned(sheet), *(falls(sheet, state) for state in states)]
    return [one for one in report.sentences if one not in outdated]


def differences(
    system: RuleSystem[Any], campaign: Campaign, before: Fighter[Any], after: Fighter[Any], is_over: bool
) -> Report[Any]:
    """A report of how someone's health differs after a correction: each place, and then the whole."""
    report = Report(after)
    was_whole, *were = system.damage_totals(campaign, before.sheet)
    whole, *are = system.damage_totals(campaign, after.sheet)
    old = {one.place: one for one in were}
    new = {one.place: one for one in are}
    for place, either in (old | new).items():
        unhurt = DamageTotal(place, 0, either.limit)
        was = old.get(place, unhurt)
        now = new.get(place, unhurt)
        if was.damage != now.damage:
            report.arithmetic.append(left_changes(place, was.damage, now.damage, now.limit))
        if was.state != now.state and now.state:
            report.sentences.append(
                message("correction.place", "The {place} is {state}.", place=place, state=now.state)
            )
        elif was.state != now.state:
            report.sentences.append(
                message("correction.place_works", "The {place} works again.", place=place)
            )

    vitals = system.vitals(campaign, after)
    if was_whole.damage != whole.damage:
        report.arithmetic.append(left_changes(vitals.unit, was_whole.damage, whole.damage, whole.limit))
    was_state = system.vitals(campaign, before).state
    if sentence := _state(after.sheet, was_state, vitals.state, was_whole, whole, is_over):
        report.sentences.append(sentence)
    return report


def _state(
    sheet: Sheet, was: State, now: State, old: DamageTotal, new: DamageTotal, is_over: bool
) -> Message | None:
    """The sentence for someone's state. It is said of the fallen also if it stays, since the old line is struck out."""
    who = sheet.person
    if now != "active" and now == was:
        return message("correction.still_down", "{who} is still {state}.", who=who, state=now)
    if now == "unconscious" and was == "dead":
        return message("correction.alive", "{who} is alive but unconscious.", who=who)
    if now != "active":
        return falls(sheet, now)
    if was != "active" and sheet.is_object:
        return message("correction.whole", "{who} is not broken.", who=who)
    if was != "active" and is_over:
        return message("correction.up_afterwards", "{who} is up again.", who=who)
    if was != "active":
        return message("correction.up", "{who} is back in the fight.", who=who)
    if old.state == new.state:
        return None
    if new.state:
        return message("correction.is", "{who} is {state}.", who=who, state=new.state)
    return message("correction.is_not", "{who} is not {state}.", who=who, state=old.state)
