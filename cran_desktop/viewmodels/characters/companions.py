"""Who has which companions, and the verbs that add them and hand them over."""

from collections.abc import Iterable
from dataclasses import replace

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import free_name
from cran_desktop.rules.model.companions import as_companion, owner_among, with_companion, without_companion
from cran_desktop.rules.model.sheet import PLAYERS_ROLES, Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import Draft, new_id
from cran_desktop.viewmodels.workspace import Workspace


def companions_of(workspace: Workspace, owner: Sheet) -> list[Sheet]:
    return [one for one in workspace.find_all(Sheet, owner.companions) if one.role == "companion"]


def owner_of(workspace: Workspace, sheet: Sheet) -> Sheet | None:
    """The party member whom a companion belongs to. None for any other sheet."""
    return owner_among(workspace.sheets("party"), sheet.id) if sheet.role == "companion" else None


def with_their_companions(workspace: Workspace, owners: Iterable[Sheet]) -> list[Sheet]:
    """Each of the sheets, followed by its companions."""
    return [one for owner in owners for one in (owner, *companions_of(workspace, owner))]


def add_companion(workspace: Workspace, owner_id: str, like: Sheet) -> str:
    """Gives a party member a companion made from a foe or an object, which stays as it is. Returns its id."""
    name = free_name(like.name, {one.name for one in workspace.headings(Sheet, *PLAYERS_ROLES)})
    companion = replace(as_companion(like, new_id()), name=name)
    undo = message("undo.roster.add", "adding {who}", who=companion.person)
    with workspace.step(undo, ScreenLink("characters", companion.id)) as step:
        step.put(companion, with_companion(workspace.get(Sheet, owner_id), companion))
    return companion.id


def hand_over(workspace: Workspace, companion_id: str, owner_id: str) -> None:
    """Makes a companion another party member's."""
    companion = workspace.get(Sheet, companion_id)
    owner = workspace.get(Sheet, owner_id)
    if companion_id in owner.companions:
        return
    undo = message(
        "undo.roster.hand_over", "giving {who} to {owner}", who=companion.person, owner=owner.person
    )
    with workspace.step(undo, ScreenLink("characters", companion_id)) as step:
        part_from_owner(workspace, step, companion)
        step.put(with_companion(owner, companion))


def part_from_owner(workspace: Workspace, step: Draft, sheet: Sheet) -> None:
    """Adds to a step that the sheet no longer belongs to anyone."""
    if owner := owner_of(workspace, sheet):
        step.put(without_companion(owner, sheet.id))
