"""A thing that is made up for one sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cran_desktop.rules.model.records import Entry
from cran_desktop.viewmodels.characters.states import Options
from cran_desktop.viewmodels.draft import new_id


@dataclass(frozen=True, kw_only=True)
class OneOff:
    """The form for a new thing, or for giving an item numbers of its own in place of the `present` ones.

    `choices` are the entries that its fields can point at, and `skipped` the fields that only a campaign's entry has.
    With `likenesses`, the user also says which known thing it counts as. `store` gets the thing and that choice.
    """

    title: str
    ok_text: str
    thing_type: type[Entry]
    present: Entry | None
    choices: Options
    skipped: tuple[str, ...]
    store: Callable[[Any, str], None]
    likeness_caption: str = ""
    likenesses: Options = ()

    def confirm(self, values: Mapping[str, Any], like: str = "") -> None:
        """Stores the thing as one undo step. Raises Refusal for a value that its fields rule out."""
        self.store(self.thing_type(id=new_id(), **values), like)
