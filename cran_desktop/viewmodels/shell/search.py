"""Find anything: commands, characters, fights, maps, handouts, lists, entries, house rules and pages of the manual."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.writings import Handout
from cran_desktop.storage.history import ScreenKey, ScreenLink
from cran_desktop.viewmodels.campaign.contents import sections
from cran_desktop.viewmodels.maps.map_edits import place_of
from cran_desktop.viewmodels.session.places import of_handout
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.shell.manual import pages
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class Findable:
    """Something that can be found: where it is, what choosing it does, and its shortcut if it has one."""

    name: str
    where: str
    run: Callable[[], object]
    keys: str = ""


@dataclass(frozen=True)
class Search:
    """A titled list to search. A row's key leads back to what it stands for."""

    title: str
    findable: tuple[Findable, ...]

    def rows(self) -> list[Row]:
        muted = {1: "muted", 2: "muted"}
        return [
            Row(str(number), [one.name, one.where, one.keys], tones=muted, words=(one.name, one.where))
            for number, one in enumerate(self.findable)
        ]

    def run(self, key: str) -> None:
        self.findable[int(key)].run()


def search_everything(
    commands: Iterable[Findable],
    buttons: Iterable[Findable],
    workspace: Workspace | None,
    show_page: Callable[[str], object],
) -> Search:
    """The search of Find anything. A button is left out if something else has its name."""
    found = list(commands)
    if workspace:
        found += _in_campaign(workspace)
    found += [Findable(title, "Manual", partial(show_page, name)) for name, title in pages().items()]
    names = {one.name for one in found}
    found += [one for one in buttons if one.name not in names]
    return Search("Find a command, or anything else", tuple(found))


def search_shortcuts(
    commands: Iterable[Findable], screen: str, other_keys: Iterable[tuple[str, str]]
) -> Search:
    """The list of shortcuts: a screen's keys that are no command, then each command that has a key."""
    explained = [Findable(name, screen, lambda: None, keys) for name, keys in other_keys]
    return Search("Keyboard shortcuts", (*explained, *(one for one in commands if one.keys)))


def _in_campaign(workspace: Workspace) -> Iterator[Findable]:
    def leading_to(screen: ScreenKey, subject: str) -> Callable[[], object]:
        return lambda: workspace.revealed.emit(ScreenLink(screen, subject))

    for section in sections(workspace):
        yield Findable(section.title, "Campaign", leading_to("campaign", f"{section.key}/"))
    for sheet in workspace.headings(Sheet, "party", "companion", "stash", "foe"):
        yield Findable(sheet.name, sheet.group.capitalize(), leading_to("characters", sheet.id))
    for fight in workspace.headings(Fight, "running", "paused", "prepared", "over"):
        yield Findable(fight.name, f"Fight, {fight.group}", leading_to("fight", fight.id))
    for ground_map in workspace.headings(GroundMap):
        yield Findable(ground_map.name, "Maps", leading_to("campaign", place_of(ground_map.id).subject))
    for handout in workspace.headings(Handout):
        yield Findable(handout.name, "Handout", leading_to("session", of_handout(handout.id).subject))
    for entry in workspace.campaign.entries.values():
        yield Findable(entry.name, entry.plural, leading_to("campaign", entry.id))
    for setting in workspace.campaign.settings.values():
        if not setting.moved_to:
            yield Findable(setting.label, "House rules", leading_to("campaign", setting.key))
