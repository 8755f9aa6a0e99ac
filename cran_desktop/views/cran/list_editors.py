"""Editors for the lists that CRAN's entries hold."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from cran_desktop.rules.cran.body import Body
from cran_desktop.rules.cran.entries import Approach
from cran_desktop.rules.cran.equipment import Weapon
from cran_desktop.rules.model.fields import DescribedField, described_fields
from cran_desktop.viewmodels.cran.locations import limbs_in
from cran_desktop.views.cran.locations_editor import LocationsEditor
from cran_desktop.views.kit import (
    Changed,
    Editor,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.entry_editors.editable_rows import EditableRow, EditableRows
from cran_desktop.views.shared.entry_editors.list_editors import ListEditors, MakeEditor
from cran_desktop.views.shared.entry_editors.parts import (
    choice_editor,
    location_editor,
    number_editor,
    record_line,
)


class CranListEditors(ListEditors):
    """Adds the editors for the ways to try a task, for a body, and for where a natural weapon belongs."""

    typed_stats = ("DR", "immunity")

    def of(self, entry_type: type) -> dict[str, Callable[[Changed], Editor]]:
        found = super().of(entry_type)
        if entry_type is Body:
            locations = LocationsEditor(lambda: self._workspace.campaign)
            found |= {"figure": locations.figure_editor, "locations": locations.editor}
        elif entry_type is Weapon:
            found["belongs_to"] = partial(location_editor, lambda: limbs_in(self._workspace.campaign))
        return found

    def for_list(self, entry_type: type, item_type: type) -> MakeEditor | None:
        return self._approaches if item_type is Approach else super().for_list(entry_type, item_type)

    def _approaches(self, field: DescribedField, changed: Changed) -> Editor:
        skill, difficulty, minimum = described_fields(Approach)

        def line() -> EditableRow:
            parts = {
                "skill": choice_editor("Skill", lambda: [("", "Anyone"), *self._referred(skill)], changed),
                "difficulty": choice_editor(
                    "Difficulty", lambda: [(one, one) for one in get_args(difficulty.type)], changed
                ),
                "minimum": number_editor(minimum, changed, "min "),
            }
            parts["difficulty"].widget.setFixedWidth(scaled(96))
            return record_line(Approach, parts, lambda one: {"minimum": bool(one.skill or one.minimum)})

        return EditableRows("skill", line, lambda _: Approach(), changed).editor()
