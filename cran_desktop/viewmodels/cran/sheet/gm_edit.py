"""The GM's edit: any number of free changes to one sheet, with one reason."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.body import Body, BodyId
from cran_desktop.rules.cran.character import creation, points, reshaping, stats
from cran_desktop.rules.cran.character.edits import OVERRIDE_NAMES, Edit
from cran_desktop.rules.cran.character.purchase import with_levels
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import Ability, Learnable
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.characters.states import (
    Options,
)
from cran_desktop.viewmodels.draft import new_stamp

FormName = Literal["attributes", "abilities", "overrides", "shape", "body", "gifts"]


def _override(name: str, low: int = 0, high: int = 1000) -> FieldSpec:
    return FieldSpec(name, "Empty to leave it to the rules.", low, high)


@dataclass(frozen=True, kw_only=True)
class Overrides(Checked):
    """The derived numbers that the GM can set by hand."""

    HP: Annotated[int | None, _override(OVERRIDE_NAMES["HP"], 1, 1_000_000)] = None
    Move: Annotated[int | None, _override(OVERRIDE_NAMES["Move"])] = None
    initiative: Annotated[int | None, _override(OVERRIDE_NAMES["initiative"], -1000)] = None
    defences: Annotated[int | None, _override(OVERRIDE_NAMES["defences"])] = None
    recovery: Annotated[int | None, _override(OVERRIDE_NAMES["recovery"])] = None


@dataclass(frozen=True, kw_only=True)
class Shape(Checked):
    """The body that the GM gives."""

    body: BodyId


@dataclass(frozen=True, kw_only=True)
class Gifts(Checked):
    """The points that the GM gives or takes away."""

    exp: Annotated[int, FieldSpec("Give exp", "Negative to take some away.", -(10**9), 10**9)] = 0
    chp: Annotated[int, FieldSpec("Give chp", "Negative to take some away.")] = 0


@dataclass(frozen=True)
class FormState:
    """A form over the `fields` of a record, or with None all of them. `choices` are what they can point at."""

    record: Checked
    fields: tuple[str, ...] | None = None
    choices: Options = ()


@dataclass(frozen=True)
class SkillLevel:
    """A skill in the edit, with the level that it is to have."""

    id: str
    name: str
    level: int


@dataclass(frozen=True)
class GmEditState:
    """The parts of the dialog that follow what is typed."""

    skills: tuple[SkillLevel, ...]
    summary: str


class GmEdit(SheetPart[Character]):
    """A GM edit as it is being made. Nothing is stored until `apply`."""

    def __init__(self, model: SheetModel[Character]) -> None:
        super().__init__(model)
        sheet = self.sheet
        self.title = f"GM edit of {sheet.name}"
        self.is_object = sheet.is_object
        self.has_points = points.has_budgets(sheet)
        self.reason_hint = "The reason, for the history and the log"
        if not points.is_fixed(sheet):
            self.reason_hint += " (optional)"
        abilities = tuple((one.id, one.name) for one in self.campaign.offered(Ability))
        overrides = Overrides(**{str(key): value for key, value in sheet.overrides.items()})
        own = stats.body_of(self.campaign, sheet)
        bodies = tuple({one.id: one.name for one in (*self.campaign.offered(Body), own)}.items())
        self.forms: dict[FormName, FormState] = {
            "attributes": FormState(sheet.attributes),
            "abilities": FormState(sheet, ("abilities",), abilities),
            "overrides": FormState(overrides, ("HP", "Move") if sheet.is_object else None),
            "shape": FormState(Shape(body=own.id), None, bodies),
            "body": FormState(
                sheet, ("dr", "size", "cover") if sheet.is_object else ("dr", "size", "main_hand", "level")
            ),
            "gifts": FormState(Gifts()),
        }
        self._entered: dict[FormName, Mapping[str, Any]] = {name: {} for name in self.forms}
        self._levels = dict(sheet.skills)

    def state(self) -> GmEditState:
        skills = tuple(
            SkillLevel(one, self.campaign.name_of(one), level) for one, level in self._levels.items()
        )
        return GmEditState(skills, self._summary())

    def enter(self, form: FormName, values: Mapping[str, Any]) -> None:
        """Takes what one of the forms now holds."""
        self._entered[form] = values

    def set_level(self, skill_id: str, level: int) -> None:
        self._levels[skill_id] = level

    def other_skills(self) -> Options:
        """The skills that are not yet in the edit."""
        return tuple(
            (one.id, one.name) for one in self.campaign.offered(Learnable) if one.id not in self._levels
        )

    def apply(self, reason: str) -> None:
        """Stores the edit as one undo step. Raises Refusal if it changes nothing, or lacks a reason that it needs."""
        edit = self._edit()
        after = edit.apply(reason.strip(), new_stamp())
        name = message("undo.cran.sheet.gm_edit", "the GM edit of {who}", who=after.person)
        self.model.conclude(name, Outcome((Fighter(after),), (edit.line(reason.strip()),)))

    def _edit(self) -> Edit:
        sheet = self.sheet
        entered = self._entered
        overrides: dict[Any, Any] = {**sheet.overrides, **entered["overrides"]}
        wanted = replace(
            with_levels(sheet, self._levels),
            attributes=replace(sheet.attributes, **entered["attributes"]),
            overrides={key: overrides[key] for key in OVERRIDE_NAMES if overrides.get(key) is not None},
            **entered["abilities"],
            **entered["body"],
        )
        if body := entered["shape"].get("body"):
            wanted = reshaping.with_body(self.campaign, wanted, body)
        return Edit(self.campaign, sheet, wanted, **entered["gifts"])

    def _summary(self) -> str:
        if changes := self._edit().changes:
            return ", ".join(map(str, changes))
        if creation.being_created(self.sheet):
            return (
                "Nothing is changed yet. During creation attributes, abilities and skills still cost points."
            )
        return "Nothing is changed yet. What you change here costs no points."
