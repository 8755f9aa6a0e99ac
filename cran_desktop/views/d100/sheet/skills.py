"""Every skill, the trained first, with the chosen one explained beneath."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.d100.session import experience
from cran_desktop.viewmodels.d100 import abilities
from cran_desktop.viewmodels.d100.abilities import Rated
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.d100.lists import NONE_YET, campaign_list
from cran_desktop.views.d100.sheet import dialogs
from cran_desktop.views.d100.speciality import ask_for_speciality
from cran_desktop.views.kit import ElidedLabel, Row, allow, button, check, column, guarded, row, set_role


def _row(one: Rated) -> Row:
    terms = "\n".join(
        f"{term.label} {(signed if n else plain)(term.value)}" for n, term in enumerate(one.rating.terms)
    )
    return Row(
        one.key,
        [
            one.label,
            one.category,
            one.aptitude,
            "used" if one.used else "",
            plain(one.rating.value),
        ],
        tips={
            0: f"{one.name}\n{one.description}".strip(),
            2: terms,
            3: "Rolled since its last award." if one.used else "",
            4: terms,
        },
        tones={1: "muted", 2: "muted", 3: "accent"},
        strong=one.trained,
        words=(one.label, one.category, one.aptitude, "used" if one.used else "", one.name, one.description),
    )


class SkillsPage(QWidget):
    def __init__(self, model: D100Sheet, preferences: Preferences) -> None:
        super().__init__()
        self._model = model
        self._preferences = preferences
        self._skills: dict[str, Rated] = {}
        self._sheet_id = ""
        self.list = campaign_list("Skills", ["Skill", "Category", "Aptitude", "", "Rating"], right=[4])
        self.trained_only = check("Trained only", lambda _: self.refresh())
        self.list.tools.addWidget(self.trained_only)
        self.list.chosen.connect(self._explain)
        self.list.opened.connect(guarded(self, self._open))
        self._name = ElidedLabel(role="strong")
        self._terms = ElidedLabel()
        self._about = ElidedLabel(role="small")
        self._roll = button(
            "Roll", self._roll_chosen, primary=True, name="Roll this skill", tip="Or press Enter in the list."
        )
        self._speciality = button("Speciality…", self._add_speciality, name="Add a speciality")
        self._edit = button(
            "Edit…", self._edit_chosen, name="Edit this rating", tip="The GM sets this rating."
        )
        strip = QFrame()
        set_role(strip, "tile")
        texts = column(self._name, self._terms, self._about, spacing=1)
        strip.setLayout(row((texts, 1), self._speciality, self._edit, self._roll, spacing=6, margin=8))
        self.setLayout(column((self.list, 1), strip))

    @property
    def _chosen(self) -> Rated:
        return self._skills[self.list.key]

    def refresh(self) -> None:
        self._skills = {one.key: one for one in abilities.skill_list(self._model.campaign, self._model.sheet)}
        if self._sheet_id != self._model.id:
            self._sheet_id = self._model.id
            self.list.table.choose("")
        self.list.nothing = (
            "None is trained yet. Untick “Trained only” to see them all."
            if self.trained_only.isChecked()
            else NONE_YET
        )
        self.list.set_rows(
            _row(one) for one in self._skills.values() if one.trained or not self.trained_only.isChecked()
        )
        self._edit.setVisible(self._model.is_gm)
        self._explain()

    def _explain(self) -> None:
        one = self._skills.get(self.list.key)
        why_not = "" if one else "Choose a skill first."
        if one and one.wants_speciality:
            why_not = "Add a speciality first."
        for control in (self._roll, self._edit):
            allow(control, why_not)
        self._speciality.setVisible(bool(one and self._model.campaign.get(Skill, one.skill[0]).specialised))
        self._name.setText(f"{one.name} {plain(one.rating.value)}" if one else "No skill is chosen")
        self._terms.setText(str(one.rating) if one else "")
        self._about.setText(self._hours(one) + one.description if one else "")
        self.list.table.setAccessibleDescription(self._terms.text())

    def _hours(self, one: Rated) -> str:
        hours = self._model.sheet.practice_of(*one.skill).hours
        carried = ", ".join(f"{n} h of {experience.ACTIVITIES[activity]}" for activity, n in hours.items())
        return f"Carries {carried}. " if carried else ""

    def _open(self) -> None:
        if self._chosen.wants_speciality:
            self._add_speciality()
        else:
            self._roll_chosen()

    def _roll_chosen(self) -> None:
        dialogs.open_roll(self, self._model, self._preferences, self._chosen.ability)

    def _edit_chosen(self) -> None:
        dialogs.edit_rating(self, self._model, self._chosen)

    def _add_speciality(self) -> None:
        skill = self._chosen.skill[0]
        ask_for_speciality(
            self, self._model.campaign.name_of(skill), self._chosen.description, partial(self._added, skill)
        )

    def _added(self, skill: str, speciality: str) -> None:
        self.trained_only.setChecked(False)
        self.list.table.choose(abilities.key_of(self._model.add_speciality(skill, speciality)))
        self._explain()
