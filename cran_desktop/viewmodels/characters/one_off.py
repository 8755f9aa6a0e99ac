"""A thing that is made up for one sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cran_desktop.rules.model.fields import described_fields
from cran_desktop.rules.model.records import Entry
from cran_desktop.viewmodels.characters.states import Options
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class OneOff:
    """The form for a new thing, or for giving an item numbers of its own in place of the `present` ones.

    `choices` are the entries that its fields can point at, and `skipped` the fields that only a campaign's entry has.
    With `likenesses`, the user also says which known thing it counts as. `store` gets the thing and that choice.
    `limbs` are the locations to which a natural weapon of this sheet can belong.
    """

    workspace: Workspace
    title: str
    ok_text: str
    thing_type: type[Entry]
    present: Entry | None
    choices: tuple[Entry, ...]
    skipped: tuple[str, ...]
    store: Callable[[Any, str], None]
    likeness_caption: str = ""
    likenesses: Options = ()
    limbs: tuple[str, ...] = ()

    def options(self, kind: str) -> Options:
        """The choices for a field that points at entries of that kind."""
        return tuple((one.id, one.name) for one in self.choices if one.kind == kind)

    def confirm(self, values: Mapping[str, Any], like: str = "") -> None:
        """Stores the thing as one undo step. Raises Refusal for a value that its fields rule out."""
        # What the form has no editor for stays as it is.
        described = described_fields(self.thing_type) if self.present else ()
        kept = {
            one.name: getattr(self.present, one.name) for one in described if one.name not in self.skipped
        }
        self.store(self.thing_type(id=new_id(), **{**kept, **values}), like)
