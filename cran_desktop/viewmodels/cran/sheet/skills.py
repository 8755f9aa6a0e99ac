"""The character's skills, each with what can be done with it."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import arms, tasks
from cran_desktop.viewmodels.characters.states import (
    ButtonState,
)
from cran_desktop.viewmodels.cran.sheet.model import AskRolls, RollingPart
from cran_desktop.viewmodels.cran.sheet.spells import Spells
from cran_desktop.viewmodels.cran.sheet.tasks import Tasks
from cran_desktop.viewmodels.shared.menu_items import MenuItem

SKILL_TYPES = {"style": "combat", "college": "spells", "skill": "other"}  # What each kind of entry is called.
VERBS = {"style": "Use", "college": "Cast", "skill": "Roll"}


@dataclass(frozen=True)
class SkillState:
    """One skill's line. `kind` is a key of `SKILL_TYPES`, and decides what its button does."""

    id: str
    name: str
    kind: str
    type_name: str
    level: int
    tip: str
    action: ButtonState
    action_name: str


@dataclass(frozen=True)
class SkillsState:
    """The Skills card, with the highest level first."""

    lines: tuple[SkillState, ...]
    empty_text: str


class Skills(RollingPart):
    """The skills that the character has."""

    def state(self) -> SkillsState:
        sheet = self.sheet
        style = arms.training(self.campaign, sheet).style
        best_first = sorted(sheet.skills, key=lambda one: -sheet.skills[one])
        lines = tuple(self._line(one, in_use=style is not None and one == style.id) for one in best_first)
        if sheet.level is None:
            return SkillsState(lines, "None yet. Buy a fighting style, a college or any other skill.")
        return SkillsState(
            lines, f"Fights at level {sheet.level} with whatever it holds. GM edit changes that."
        )

    def _line(self, skill_id: str, in_use: bool) -> SkillState:
        entry = self.campaign.entries.get(skill_id)
        name = self.campaign.name_of(skill_id)
        level = self.sheet.skills[skill_id]
        kind = entry.kind if entry else "skill"
        description = entry.description if entry else ""
        verb = VERBS.get(kind, "Roll")
        action = ButtonState(verb)
        if in_use:
            action = ButtonState("In use", "AT, DEF and damage come from this style now.")
        return SkillState(
            id=skill_id,
            name=name,
            kind=kind,
            type_name=SKILL_TYPES.get(kind, ""),
            level=level,
            tip=f"{name} {level}: {tasks.training_for(level)}\n{description}".strip(),
            action=action,
            action_name=f"{verb} {name}",
        )

    def menu(self, skill: SkillState, ask: AskRolls) -> list[MenuItem]:
        """What can be rolled with a skill that is no style: a college's spells, or else tasks."""
        if skill.kind == "college":
            items = Spells(self.model).menu(skill.id, ask)
        else:
            items = Tasks(self.model).menu(skill.id, ask)
        nothing = MenuItem(
            "Nothing to roll yet", why_not="The GM adds tasks and spells on the Campaign screen."
        )
        return items or [nothing]

    def use_style(self, style_id: str) -> None:
        name = message("undo.cran.sheet.style", "fighting in {style}", style=self.campaign.named(style_id))
        self.model.edit(name, lambda one: replace(one, style=style_id))
