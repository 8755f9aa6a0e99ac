"""Using a thing and trying a task or a skill, on oneself or another, in a fight or out of one."""

from dataclasses import replace

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_effects import EffectHooks, apply_effects
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.interface.use_hooks import UseHooks
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import BaseItem, PlainGear, thing_of
from cran_desktop.rules.model.sheet import S, Sheet

_NO_EFFECT = message("use.no_effect", "It changes nothing.")


def usable_things(campaign: Campaign, sheet: Sheet) -> list[tuple[BaseItem, PlainGear]]:
    """The items that someone has with them, and that have effects or are used up."""
    at_hand = (
        (item, thing_of(campaign, item)) for item in sheet.items if item.quantity and not item.is_left_behind
    )
    return [
        (item, gear)
        for item, gear in at_hand
        if isinstance(gear, PlainGear) and (gear.effects or gear.used_up)
    ]


def usable(campaign: Campaign, user: Sheet, item_id: str) -> tuple[BaseItem, PlainGear]:
    """The user's item of that id. Raises Refusal if they have none left that can be used."""
    for item, gear in usable_things(campaign, user):
        if item.id == item_id:
            return item, gear
    raise Refusal(f"{user.name} no longer has that to use.")


def use_thing(
    hooks: EffectHooks[S],
    campaign: Campaign,
    user: Fighter[S],
    item_id: str,
    subject: Fighter[S] | None = None,
) -> Action[Outcome[S]]:
    """Uses an item on a subject, or with none on its user. One that is used up goes down by one."""
    item, thing = usable(campaign, user.sheet, item_id)
    name = thing.named("thing")
    left = []
    if thing.used_up:
        user = Fighter(user.sheet.with_item(item.but(quantity=item.quantity - 1)), user.stance)
        left.append(message("use.left", "{left} left", left=item.quantity - 1))
    subject = _other_than(user, subject) if thing.effects else None
    [report] = yield from apply_effects(hooks, campaign, user.sheet, thing.effects, [subject or user], name)
    if subject:
        opening = message("use.on", "{who} uses the {thing:lower} on {other}.", other=subject.sheet.person)
    else:
        opening = message("use.thing", "{who} uses the {thing:lower}.")
    if thing.effects and not report.sentences:
        report.sentences.append(_NO_EFFECT)
    report.arithmetic += left
    line = report.line(opening.filled(who=user.sheet.person, thing=name))
    fighters = (user, report.subject) if subject else (report.subject,)
    return Outcome(fighters, (line,), (report.result("success"),))


def try_on(
    hooks: UseHooks[S],
    campaign: Campaign,
    user: Fighter[S],
    key: str,
    modifier: int = 0,
    subject: Fighter[S] | None = None,
) -> Action[Outcome[S]]:
    """Tries a task or a skill. A success brings its effects to a subject, or with none to the one who tried."""
    trial = hooks.trial(campaign, user.sheet, key, modifier)
    if trial is None:
        raise Refusal(f"This campaign no longer has that {hooks.trial_noun}.")
    tried = yield from hooks.attempt(campaign, user.sheet, key, modifier)
    user = Fighter(tried.fighters[0].sheet, user.stance)
    if not trial.effects or tried.result.verdict != "success":
        return Outcome((user,), tried.lines, tried.results)

    subject = _other_than(user, subject)
    [report] = yield from apply_effects(
        hooks.effects, campaign, user.sheet, trial.effects, [subject or user], trial.name
    )
    lines = tried.lines
    if report.sentences:
        what_follows = report.line(report.sentences.pop(0))
        lines += (replace(what_follows, also_about=(report.subject.sheet.person,)),)
    fighters = (user, report.subject) if subject else (report.subject,)
    return Outcome(fighters, lines, (report.result("success", tried.result.degrees),))


def _other_than(user: Fighter[S], subject: Fighter[S] | None) -> Fighter[S] | None:
    return subject if subject and subject.sheet.id != user.sheet.id else None
