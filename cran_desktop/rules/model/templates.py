"""Templates: recipes for a new character. They are entries, so they travel, retire and keep secrets as others do."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.rules.model.items import MAX_QUANTITY
from cran_desktop.rules.model.records import Entry

MAX_ROWS = 200  # In each of a template's lists.


@dataclass(frozen=True, kw_only=True)
class TemplateRow(Checked):
    """A row of one of a template's lists. It has two fields: which entry or stat, and a number or a text about it."""


@dataclass(frozen=True, kw_only=True)
class KitItem(TemplateRow):
    """So many of a thing, which a character from the template buys."""

    entry: Annotated[str, FieldSpec("Item", required=True, refers=("weapon", "shield", "armour", "gear"))]
    quantity: Annotated[int, FieldSpec("Quantity", low=1, high=MAX_QUANTITY)] = 1


@dataclass(frozen=True, kw_only=True)
class Template(Entry):
    """What the templates of every system have. A system adds what its characters are made of."""

    noun = "template"
    plural = "Templates"

    kind: Literal["template"] = "template"
    advice: Annotated[
        str, FieldSpec("Advice", "How to play it, and what to spend the rest of the points on.", long=True)
    ] = ""
    kit: Annotated[
        tuple[KitItem, ...],
        FieldSpec("Kit", "Bought in this order, while the starting money lasts.", most=MAX_ROWS),
    ] = ()

    @property
    def trades(self) -> tuple[str, ...]:
        """The ids of the entries that best say what its characters do, the most telling first."""
        return ()
