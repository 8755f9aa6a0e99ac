"""Choosing how a new character starts: from a template, or at random on a concept."""

from dataclasses import dataclass
from random import Random
from typing import Any

from cran_desktop.exchange.interface.document import Document
from cran_desktop.exchange.printouts.papers import character_sheet
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import rendered
from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.gear import stacks
from cran_desktop.rules.interface.making_hooks import Made, MakingHooks, open_to_all
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.templates import Template
from cran_desktop.viewmodels.characters.states import ButtonState, NumberState, Options
from cran_desktop.viewmodels.draft import new_id, new_stamp
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

TEMPLATES = "templates"
RANDOM = "random"
ANYTHING = "*"  # The key of the row that leaves the concept to chance too.
NUMBERS_SHOWN = 5  # A system's key numbers begin with those of a fight.
_SOURCES = {TEMPLATES: "From a template", RANDOM: "At random"}


@dataclass(frozen=True)
class Preview:
    """A character who is not yet stored. Each of the `facts` is a heading and a text."""

    name: str
    description: str
    numbers: tuple[NumberState, ...]
    facts: tuple[tuple[str, str], ...]
    cuts: str


@dataclass(frozen=True)
class NewCharacterState:
    """The ways to start, the list for the chosen `source`, and what its chosen row would make."""

    sources: Options
    source: str
    rows: tuple[Row, ...]
    key: str
    preview: Preview | None
    can_reroll: bool
    create: ButtonState


def built(workspace: Workspace, template: Template, random: Random) -> Made[Any]:
    """A new party member from a template, with its name and its words."""
    assert workspace.system.making
    blank = workspace.system.sheet_type(
        id=new_id(), name=template.name, description=template.description, notes=template.advice
    )
    return workspace.system.making.build(workspace.campaign, template, blank, random, new_stamp)


def preview_of(workspace: Workspace, made: Made[Any]) -> Preview:
    system = workspace.system
    campaign = workspace.campaign
    sheet = made.sheet
    assert system.making
    kit = (rendered(stacks.several(stacks.named(campaign, item), item.quantity)) for item in sheet.items)
    money = [f"{plain(sheet.money)} in money"] if sheet.money else []
    facts = {
        **system.making.outline(campaign, sheet),
        "Kit": ", ".join(kit),
        "Yours to spend": ", ".join([*system.making.unspent(campaign, sheet), *money]),
        "Advice": sheet.notes,
    }
    numbers = list(system.key_numbers(campaign, sheet).values())[:NUMBERS_SHOWN]
    return Preview(
        name=sheet.name,
        description=sheet.description,
        numbers=tuple(NumberState(one.label, one.total) for one in numbers),
        facts=tuple((heading, text) for heading, text in facts.items() if text),
        cuts="\n".join(made.cuts),
    )


class NewCharacter:
    """The choice. What it shows is just what `take` gives, dice and all."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._source = TEMPLATES
        self._keys: dict[str, str] = {}  # The chosen row of each source.
        self._made: Made[Any] | None = None
        self._made_from: object = None

    @property
    def _hooks(self) -> MakingHooks[Any]:
        assert self._workspace.system.making
        return self._workspace.system.making

    def _offers(self) -> dict[str, list[Entry]]:
        """The templates and the concepts, leaving out a source that has none."""
        if self._workspace.system.making is None:
            return {}
        campaign = self._workspace.campaign
        templates = sorted(open_to_all(campaign, Template).values(), key=lambda one: sort_key(one.name))
        offers: dict[str, list[Entry]] = {TEMPLATES: [*templates], RANDOM: [*self._hooks.concepts(campaign)]}
        return {source: entries for source, entries in offers.items() if entries}

    @property
    def has_choice(self) -> bool:
        """Whether there is any way to start but from nothing."""
        return bool(self._offers())

    def _listed(self) -> tuple[str, list[Entry]]:
        offers = self._offers()
        source = self._source if self._source in offers else next(iter(offers), TEMPLATES)
        return source, offers.get(source, [])

    def turn_to(self, source: str) -> None:
        self._source = source

    def choose(self, key: str) -> None:
        """Chooses a row, or with "" none."""
        self._keys[self._listed()[0]] = key

    def reroll(self) -> None:
        self._made_from = None

    def state(self) -> NewCharacterState:
        source, entries = self._listed()
        rows = [self._row(one) for one in entries]
        if source == RANDOM:
            rows.insert(
                0, Row(ANYTHING, ("Anything", "Leave the concept to chance too."), tones={1: "muted"})
            )
        made = self._current()
        return NewCharacterState(
            sources=tuple((key, _SOURCES[key]) for key in self._offers()),
            source=source,
            rows=tuple(rows),
            key=self._key(source, entries),
            preview=preview_of(self._workspace, made) if made else None,
            can_reroll=source == RANDOM and made is not None,
            create=ButtonState("Start with this one", "" if made else "Choose one from the list first."),
        )

    def _row(self, entry: Entry) -> Row:
        about = entry.description
        if isinstance(entry, Template) and entry.trades:
            about = ", ".join(map(self._workspace.campaign.name_of, entry.trades))
        words = (entry.name, entry.noun, about, entry.description)
        return Row(
            entry.id, (entry.name, about), tips={1: entry.description}, tones={1: "muted"}, words=words
        )

    def _key(self, source: str, entries: list[Entry]) -> str:
        keys = [*([ANYTHING] if source == RANDOM else []), *(one.id for one in entries), ""]
        return self._keys[source] if self._keys.get(source) in keys else keys[0]

    def _current(self) -> Made[Any] | None:
        source, entries = self._listed()
        key = self._key(source, entries)
        campaign = self._workspace.campaign
        if not key:
            return None
        if self._made_from != (campaign, source, key):
            random = self._workspace.random
            entry = random.choice(entries) if key == ANYTHING else campaign.entries[key]
            template = (
                entry if isinstance(entry, Template) else self._hooks.random_template(campaign, entry, random)
            )
            self._made = built(self._workspace, template, random)
            self._made_from = (campaign, source, key)
        return self._made

    def printout(self) -> Document | None:
        """The whole sheet of the character who is shown."""
        made = self._current()
        return character_sheet(self._workspace.campaign, made.sheet) if made else None

    def take(self) -> Sheet:
        """The character who is shown. The next will be another, with ids of their own."""
        made = self._current()
        if made is None:
            raise Refusal("Choose one from the list first.")
        self.reroll()
        sheet: Sheet = made.sheet
        return sheet
