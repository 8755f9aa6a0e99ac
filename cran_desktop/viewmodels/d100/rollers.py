"""Who can roll outside a fight, and storing what came of it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.engine import automatic_answer, result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.d100.character import ratings, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.session import checks
from cran_desktop.rules.d100.session.checks import Check, Circumstances
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.session.evening import combatants, why_secret
from cran_desktop.viewmodels.workspace import Workspace


def people(workspace: Workspace, also: str = "") -> list[tuple[str, str]]:
    """Ids and names: the party, foes in a fight under way, and the campaign's. `also` is listed in any case."""
    foes = [] if workspace.campaign.info.for_player else workspace.headings(Sheet, "foe")
    listed = {one.id: one.name for one in workspace.headings(Sheet, "party")}
    fighting = workspace.find_all(Sheet, [one.id for one in combatants(workspace) if one.id not in listed])
    listed |= {one.id: f"{one.name} (in a fight)" for one in fighting if not one.is_object}
    listed |= {one.id: f"{one.name} (foe)" for one in foes}
    if also and also not in listed and (sheet := workspace.find(Sheet, also)):
        listed[also] = f"{sheet.name} (in a fight)"
    return list(listed.items())


def combat_warning(workspace: Workspace, character: Character, circumstances: Circumstances) -> str:
    """The bonus still counts: whether this roll is part of the fight is for the GM to say."""
    if circumstances.lacking:
        return ""
    running = workspace.find_all(Fight, [one.id for one in workspace.headings(Fight, "running")])
    if any(one.id == character.id for fight in running for one in fight.combatants):
        return f"{character.name} is in a fight, and circumstances in combat are never normal."
    return ""


def roller(workspace: Workspace, sheet_id: str) -> Character:
    if not sheet_id:
        raise Refusal("There is nobody to roll yet. Make a character on the Characters screen.")
    character = workspace.get(Character, sheet_id)
    if character.is_object:
        raise Refusal(f"{character.name} is an object, and makes no rolls.")
    return character


def roll_for_party(
    workspace: Workspace, attempt: Check, place: ScreenLink, secret: bool
) -> list[Outcome[Character]]:
    """The same attempt by each who is on their feet, with the app's dice."""
    campaign = workspace.campaign
    dice = partial(automatic_answer, random=workspace.random)
    outcomes = [
        result_of(checks.resolve(campaign, replace(attempt, character=one)), dice)
        for one in workspace.sheets("party")
        if stats.state(campaign, one) == "active"
    ]
    if not outcomes:
        raise Refusal("Nobody in the party is on their feet.")
    store(
        workspace, f"the party's {ratings.name_of(campaign, attempt.ability)} rolls", place, outcomes, secret
    )
    return outcomes


def store(
    workspace: Workspace,
    name: str,
    place: ScreenLink,
    outcomes: Iterable[Outcome[Character]],
    secret: bool = False,
) -> None:
    """All of them as one undo step."""
    with workspace.step(name, place) as step:
        for outcome in outcomes:
            sheets = [fighter.sheet for fighter in outcome.fighters]
            step.put(*sheets)
            step.say(*outcome.lines, secret=secret or bool(why_secret(workspace, sheets)))
