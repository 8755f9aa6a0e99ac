"""A CRAN character, foe or object as it is stored. Everything else about it is worked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from cran_desktop.rules.cran.body import Hand, Wounds
from cran_desktop.rules.cran.entries import MAX_LEVEL, SKILL_KINDS
from cran_desktop.rules.cran.equipment import Item
from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.rules.model.sheet import Sheet

Overridable = Literal["HP", "Move", "initiative", "defences", "recovery"]
MAX_SCORE = 100
_LEVEL = FieldSpec("A skill level", low=0, high=MAX_LEVEL)
_OVERRIDE = FieldSpec("An override", low=-1000, high=1_000_000)


def _score(label: str) -> FieldSpec:
    return FieldSpec(label, low=1, high=MAX_SCORE)


@dataclass(frozen=True, kw_only=True)
class Attributes(Checked):
    """The eight attributes as bought. ST, AG and IQ are the primary ones."""

    ST: Annotated[int, _score("ST")] = 10
    AG: Annotated[int, _score("AG")] = 10
    IQ: Annotated[int, _score("IQ")] = 10
    HT: Annotated[int, _score("HT")] = 10
    END: Annotated[int, _score("END")] = 10
    WIL: Annotated[int, _score("WIL")] = 10
    CHA: Annotated[int, _score("CHA")] = 10
    PER: Annotated[int, _score("PER")] = 10

    def score(self, key: str) -> int:
        """One attribute as bought, without what abilities and conditions add."""
        bought: int = getattr(self, key)
        return bought


@dataclass(frozen=True, kw_only=True)
class Character(Sheet):
    """A CRAN character, foe or object.

    `level` makes it a quick foe, whose style covers all it holds.

    `prices` are the GM's for attribute scores beyond the table, as {"ST 18": 130}.
    """

    attributes: Attributes = field(default_factory=Attributes)
    prices: Mapping[str, int] = field(default_factory=dict, hash=False)
    abilities: Annotated[tuple[str, ...], FieldSpec("Special abilities", refers=("ability",))] = ()
    skills: Annotated[Mapping[str, int], FieldSpec("Skills", refers=SKILL_KINDS)] = field(
        default_factory=dict, hash=False
    )
    spell_book: Annotated[tuple[str, ...], FieldSpec("Spell book", refers=("spell",))] = ()
    style: Annotated[str, FieldSpec("Style", refers=("style",))] = ""
    level: Annotated[int | None, FieldSpec("Fighting level", low=0, high=MAX_LEVEL)] = None
    dr: Annotated[int, FieldSpec("Natural DR", "In every location, eyes too.", low=0)] = 0
    main_hand: Annotated[Hand, FieldSpec("Main hand")] = "right hand"
    items: tuple[Item, ...] = ()
    overrides: Mapping[Overridable, int] = field(default_factory=dict, hash=False)
    wounds: Wounds = field(default_factory=Wounds)
    body: Annotated[str, FieldSpec("Body", "Empty for a human.", refers=("body",))] = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        for level in self.skills.values():
            _LEVEL.check(level)
        for number in self.overrides.values():
            _OVERRIDE.check(number)

    @property
    def off_hand(self) -> Hand:
        return "left hand" if self.main_hand == "right hand" else "right hand"
