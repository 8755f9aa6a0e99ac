"""Editors for the lists that the d100 system's entries hold."""

from collections.abc import Iterable
from functools import partial

from cran_desktop.rules.d100.entries import Career, Grant
from cran_desktop.rules.model.fields import DescribedField, described_fields
from cran_desktop.viewmodels.d100.skill_lists import next_skill, takes_speciality, term_gain
from cran_desktop.views.kit import (
    Changed,
    Editor,
)
from cran_desktop.views.shared.entry_editors.editable_rows import EditableRow, EditableRows
from cran_desktop.views.shared.entry_editors.list_editors import ListEditors, MakeEditor
from cran_desktop.views.shared.entry_editors.parts import (
    choice_editor,
    number_editor,
    record_line,
    text_editor,
)


class D100ListEditors(ListEditors):
    """Adds the editors for the skills that a culture grants and that a career teaches."""

    def for_list(self, entry_type: type, item_type: type) -> MakeEditor | None:
        if item_type is Grant:
            return self._grants
        if entry_type is Career and item_type is str:
            return self._career_skills
        return super().for_list(entry_type, item_type)

    def _grants(self, field: DescribedField, changed: Changed) -> Editor:
        skill, _, points = described_fields(Grant)

        def has_speciality(grant: Grant) -> dict[str, bool]:
            return {"speciality": takes_speciality(self._workspace.campaign, grant)}

        def line() -> EditableRow:
            parts = {
                "skill": choice_editor("Skill", partial(self._referred, skill), changed),
                "speciality": text_editor("Speciality", changed, "player’s choice"),
                "points": number_editor(points, changed),
            }
            return record_line(Grant, parts, has_speciality)

        def new(held: list[Grant]) -> Grant:
            return Grant(skill=self._next_skill(skill, [one.skill for one in held]))

        return EditableRows("skill", line, new, changed).editor()

    def _career_skills(self, field: DescribedField, changed: Changed) -> Editor:
        def line() -> EditableRow:
            skill = choice_editor("Skill", partial(self._referred, field), changed)
            return EditableRow([skill], skill.read, skill.write)

        def gain(index: int) -> str:
            return term_gain(self._workspace.campaign, index)

        return EditableRows("skill", line, partial(self._next_skill, field), changed, rank=gain).editor()

    def _next_skill(self, field: DescribedField, taken: Iterable[str]) -> str:
        return next_skill([key for key, _ in self._referred(field)], set(taken))
