"""Who can roll outside a fight, and storing what came of it."""

from collections.abc import Iterable

from cran_desktop.rules.d100.character import Character
from cran_desktop.rules.errors import Refusal
from cran_desktop.rules.sheet import Sheet
from cran_desktop.rules.turn import Outcome
from cran_desktop.storage.history import Place
from cran_desktop.viewmodels.session.evening import why_secret
from cran_desktop.viewmodels.workspace import Workspace


def people(workspace: Workspace, also: str = "") -> list[tuple[str, str]]:
    """Ids and names: the party, then the foes. `also` is listed even if it is a copy in a fight."""
    foes = [] if workspace.campaign.info.for_player else workspace.headings(Sheet, "foe")
    listed = {one.id: one.name for one in workspace.headings(Sheet, "party")}
    listed |= {one.id: f"{one.name} (foe)" for one in foes}
    if also and also not in listed and (sheet := workspace.find(Sheet, also)):
        listed[also] = f"{sheet.name} (in a fight)"
    return list(listed.items())


def roller(workspace: Workspace, sheet_id: str) -> Character:
    if not sheet_id:
        raise Refusal("There is nobody to roll yet. Make a character on the Characters screen.")
    character = workspace.get(Character, sheet_id)
    if character.is_object:
        raise Refusal(f"{character.name} is an object, and makes no rolls.")
    return character


def store(
    workspace: Workspace,
    name: str,
    place: Place,
    outcomes: Iterable[Outcome[Character]],
    secret: bool = False,
) -> None:
    """All of them as one undo step."""
    with workspace.step(name, place) as step:
        for outcome in outcomes:
            sheets = [fighter.sheet for fighter in outcome.fighters]
            step.put(*sheets)
            step.say(*outcome.lines, secret=secret or bool(why_secret(workspace, sheets)))
