"""The offer of what a newer starter has for the open campaign: the quiet notice, and the list to review."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from cran_desktop.exchange.files.starters import prepared_fights, starter_campaign
from cran_desktop.exchange.starter_updates import words
from cran_desktop.exchange.starter_updates.offer import Offered, Standing, offer
from cran_desktop.exchange.starter_updates.pieces import (
    Piece,
    first_receipt,
    piece_key,
    pieces_of,
    receipt_with,
    starter_digest,
    starter_pieces,
)
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.records import Entry, Record
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.starter_receipt import RECEIPT_ID, StarterReceipt
from cran_desktop.viewmodels.campaign.contents import OVERVIEW_LINK
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace

UPDATES_COMMAND = "Updates from the starter…"
_SECTIONS: dict[Standing, tuple[str, str]] = {
    "new": ("New", "Whatever you tick brings what it needs."),
    "changed": (
        "Changed",
        "You have not touched these. A change reaches everyone who has or knows the thing.",
    ),
    "deleted": ("Deleted by you", "These stay away unless you tick them."),
    "kept": (
        "Yours, left alone",
        "You have changed, retired or played these, so they stay as you have them.",
    ),
}


def _receipt(workspace: Workspace) -> StarterReceipt | None:
    """What the campaign had from the starter. None if it is not a GM's, or did not come from the starter."""
    if workspace.campaign.info.for_player:
        return None
    if stored := workspace.find(StarterReceipt, RECEIPT_ID):
        return stored
    # A campaign of the bare rules gets some of the starter's entries with its characters, but never a foe.
    first = first_receipt(workspace.system)
    has_foes = any(piece_key(Sheet, one.id) in first.given for one in workspace.headings(Sheet, "foe"))
    entries = sum(piece_key(Entry, one) in first.given for one in workspace.campaign.entries)
    return first if has_foes or entries > len(first.given) / 2 else None


def why_no_updates(workspace: Workspace) -> str:
    """Why the campaign can have none, if it cannot."""
    return (
        "" if _receipt(workspace) else "Only a GM’s campaign that was made from a starter gets its updates."
    )


def _our_pieces(workspace: Workspace) -> dict[str, Piece]:
    """The campaign's entries, and whatever else it has under an id of the starter's."""
    originals = [one.record for one in starter_pieces(workspace.system).values()]
    records: list[Record] = [*workspace.campaign.entries.values()]
    kinds: tuple[type[Record], ...] = (Sheet, GroundMap, Fight)
    for kind in kinds:
        records += workspace.find_all(kind, [one.id for one in originals if isinstance(one, kind)])
    fighting = [one.id for fight in records if isinstance(fight, Fight) for one in fight.combatants]
    # A foe that has joined the party is no piece, but it still holds its id.
    taken = {piece_key(Sheet, one.id): Piece(one) for one in records if isinstance(one, Sheet)}
    return taken | pieces_of([*records, *workspace.find_all(Sheet, fighting)])


def _offer(workspace: Workspace) -> dict[str, Offered]:
    receipt = _receipt(workspace)
    return offer(starter_pieces(workspace.system), _our_pieces(workspace), receipt) if receipt else {}


def notice(workspace: Workspace) -> str:
    """What to say of today's starter, if it has anything for the campaign and the GM has not yet answered."""
    receipt = _receipt(workspace)
    if not receipt or receipt.answered == starter_digest(workspace.system):
        return ""
    counts = Counter[str](one.standing for one in _offer(workspace).values())
    found = [f"{counts[one]:,} {one}" for one in ("new", "changed") if counts[one]]
    return f"The starter that this campaign came from has updates: {' and '.join(found)}." if found else ""


def first_notice(workspace: Workspace, preferences: Preferences) -> str:
    """The notice with where to act on it, only the first time that this campaign meets today's starter."""
    key = f"starter_noticed/{workspace.id}"
    digest = starter_digest(workspace.system)
    if preferences.get(key, "") == digest:
        return ""
    preferences.set(key, digest)
    found = notice(workspace)
    return f"{found} Review them on the Campaign screen, whenever you like." if found else ""


def decline(workspace: Workspace) -> str:
    """Ends the notice until there is a newer starter, and returns what to tell the GM."""
    if receipt := _receipt(workspace):
        with workspace.step(
            message("undo.starter.decline", "declining the starter’s updates"), OVERVIEW_LINK
        ) as step:
            step.put(receipt_with(workspace.system, receipt, ()))
    return f"Nothing was changed. To look again, use File ▸ Campaigns ▸ {UPDATES_COMMAND}"


@dataclass(frozen=True)
class UpdateLine:
    """A line of the list. Its `flag` is why it is not ticked at first."""

    key: str
    name: str
    detail: str
    flag: str = ""


@dataclass(frozen=True)
class UpdateSection:
    """The lines of one standing, under the titles of their lists."""

    key: Standing
    title: str
    advice: str
    lists: dict[str, list[UpdateLine]]

    @property
    def keys(self) -> list[str]:
        return [line.key for lines in self.lists.values() for line in lines]


class StarterReview:
    """The starter's updates, for the GM to tick. Nothing changes until `take`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._offered = _offer(workspace)
        self._campaign = starter_campaign(workspace.system).with_entries(workspace.campaign.entries.values())
        self._names = {
            (words.list_of(one), one.name.casefold()) for one in workspace.campaign.entries.values()
        }
        self._names |= {(words.FOES, one.name.casefold()) for one in workspace.headings(Sheet, "foe")}
        self.sections = [section for section in map(self._section, _SECTIONS) if section.lists]
        wanted = (key for key, one in self._offered.items() if one.standing in ("new", "changed"))
        self.ticked = {key for key in wanted if not self._flag(self._offered[key])}

    def _section(self, standing: Standing) -> UpdateSection:
        lists = defaultdict[str, list[UpdateLine]](list)
        for key, one in self._offered.items():
            if one.standing == standing:
                name = (one.ours or one.piece).record.name
                lists[words.list_of(one.piece.record)].append(
                    UpdateLine(key, name, self._detail(one), self._flag(one))
                )
        order = dict.fromkeys([words.FIGHTS, words.FOES, *sorted(lists)])
        return UpdateSection(
            standing, *_SECTIONS[standing], {one: lists[one] for one in order if one in lists}
        )

    def _detail(self, one: Offered) -> str:
        if one.ours is None:
            return words.summary(one.piece.record)
        if one.standing == "changed":
            return words.difference(one.ours, one.piece, self._campaign)
        if isinstance(one.piece.record, Fight):
            return ""
        return f"The starter’s would change: {words.difference(one.ours, one.piece, self._campaign)}"

    def _flag(self, one: Offered) -> str:
        if one.standing == "kept":
            return ""
        if self._has_namesake(one):
            return "You have one of this name."
        needed = [self._offered[key] for key in one.needs]
        if deleted := [need.piece.record.name for need in needed if need.standing == "deleted"]:
            return f"Needs what you deleted: {', '.join(deleted)}."
        if doubled := [need.piece.record.name for need in needed if self._has_namesake(need)]:
            return f"Needs the starter’s own {', '.join(doubled)}."
        return ""

    def _has_namesake(self, one: Offered) -> bool:
        record = one.piece.record
        return one.ours is None and (words.list_of(record), record.name.casefold()) in self._names

    def tick(self, keys: Collection[str], on: bool) -> None:
        """Ticks lines with all that they need, or unticks them with all that needs them."""
        chosen = {key for key in keys if self._offered[key].standing != "kept"}
        if on:
            self.ticked |= chosen | {need for key in chosen for need in self._offered[key].needs}
        else:
            self.ticked = {key for key in self.ticked - chosen if chosen.isdisjoint(self._offered[key].needs)}

    def take(self) -> str:
        """Takes what is ticked as one step, and returns what to tell the GM."""
        workspace = self._workspace
        receipt = _receipt(workspace)
        if not self.ticked or not receipt:
            raise Refusal("Nothing is ticked.")
        if _stakes(_offer(workspace).values()) != _stakes(self._offered.values()):
            raise Refusal("The campaign has changed since this list was made. Close it and open it again.")
        chosen = [one for key, one in self._offered.items() if key in self.ticked]
        pieces = [self._fitted(one) for one in chosen]
        with workspace.step(
            message("undo.starter.take", "taking the starter’s updates"), OVERVIEW_LINK
        ) as step:
            step.delete(*(copy for one in chosen if one.ours for copy in one.ours.copies))
            step.put(*(record for piece in pieces for record in piece.records))
            step.put(receipt_with(workspace.system, receipt, pieces))
        return f"Took {counted(len(pieces), 'update')} from the starter. One Undo takes it all back."

    def _fitted(self, one: Offered) -> Piece:
        """The piece as this campaign is to have it: a fight gets copies of its own, and the party as it is here."""
        if not isinstance(one.piece.record, Fight):
            return one.piece
        workspace = self._workspace
        prepared = next(
            fight for fight in prepared_fights(workspace.system) if fight.id == one.piece.record.id
        )
        party = [member for member in workspace.find_all(Sheet, prepared.party) if member.role == "party"]
        if one.ours and isinstance(before := one.ours.record, Fight):
            party = [member for member in party if any(who.id == member.id for who in before.combatants)]
        records = (piece.record for piece in starter_pieces(workspace.system).values())
        sheets = {sheet.id: sheet for sheet in (*records, *party) if isinstance(sheet, Sheet)}
        campaign = self._campaign.with_entries(
            entry for key in self.ticked if isinstance(entry := self._offered[key].piece.record, Entry)
        )
        scene = prepared.scene(workspace.system, campaign, sheets, new_id)
        return pieces_of([scene.fight, *scene.sheets.values()])[one.piece.key]


def _stakes(offered: Iterable[Offered]) -> set[tuple[str, Standing, tuple[str, ...]]]:
    return {(one.piece.key, one.standing, one.needs) for one in offered}
