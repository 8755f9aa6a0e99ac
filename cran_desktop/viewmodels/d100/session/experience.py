"""The d100 end of the evening: hours of experience, or passing years, for one character or the party."""

from dataclasses import dataclass
from typing import cast

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.d100.character import careers, skills, stats
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Activity, Character
from cran_desktop.rules.d100.character.skills import SkillKey
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.d100 import abilities
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session.evening import store_outcomes
from cran_desktop.viewmodels.session.tool import ToolModel
from cran_desktop.viewmodels.shared.roller import combatants
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace

LONGEST_NAME = 24  # Beside all six losses.
_NOBODY = "There is nobody alive to give time to."
_NO_SKILL = "Tick or add at least one skill."
_ACTIVITIES = (("work", "Work"), ("tuition", "Tuition"), ("danger", "Danger"))


@dataclass(frozen=True)
class SkillGain:
    """What the hours would do to one skill: its name, its rating before and after, and the hours carried over."""

    key: SkillKey
    ticked: bool
    cells: tuple[str, str, str]


@dataclass(frozen=True)
class AwardState:
    """One character's skills that could gain."""

    id: str
    name: str
    skills: tuple[SkillGain, ...]


@dataclass(frozen=True)
class HoursState:
    """The page that gives hours. `rate` says how many make a point."""

    hours: int
    activity: Selection
    rate: str
    awards: tuple[AwardState, ...]
    go_label: str
    why_not: str
    why_not_add: str
    why_not_clear: str


@dataclass(frozen=True)
class YearsState:
    """The page that passes years. A row of `aging` has who, the age before and after, and what is lost."""

    years: int
    aging: tuple[Row, ...]
    go_label: str
    why_not: str


@dataclass(frozen=True)
class ExperienceState:
    """Whom the time is for, where "" is the whole party, and both kinds of time."""

    who: Selection
    hours: HoursState
    years: YearsState


class ExperienceModel(ToolModel[ExperienceState]):
    """An award of hours, or of years, while the GM puts it together. Skills that were used start ticked."""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self._who = ""
        self._activity: Activity = "work"
        self._hours = 100
        self._years = 1
        self._ticks: dict[tuple[str, SkillKey], bool] = {}

    def state(self) -> ExperienceState:
        names = {"": "The whole party"} | {
            one.id: one.name for one in self.workspace.headings(Sheet, "party")
        }
        names |= {one.id: one.name for one in self.workspace.find_all(Sheet, [self._who])}
        return ExperienceState(
            Selection.of(names.items(), self._who), self._hours_state(), self._years_state()
        )

    def choose_who(self, sheet_id: str) -> None:
        self._who = sheet_id
        self.changed.emit()

    def characters(self) -> list[Character]:
        """Those who get the time: the chosen one or the party, without the dead."""
        chosen = self.workspace.find_all(Character, [self._who]) or self.workspace.sheets("party")
        campaign = self.workspace.campaign
        return [one for one in chosen if stats.is_living(campaign, one)]

    # Hours

    def set_hours(self, hours: int) -> None:
        self._hours = hours
        self.changed.emit()

    def choose_activity(self, activity: str) -> None:
        self._activity = cast(Activity, activity)
        self.changed.emit()

    def tick(self, sheet_id: str, key: SkillKey, ticked: bool) -> None:
        self._ticks[sheet_id, key] = ticked
        self.changed.emit()

    def offered_skills(self) -> list[abilities.Rated]:
        """The skills that can be added: one character's in the sheet's order, or everyone's by name."""
        lists = [abilities.skill_list(self.workspace.campaign, one) for one in self.characters()]
        if len(lists) == 1:
            return lists[0]
        return sorted((one for listed in lists for one in listed), key=lambda one: one.name)

    def add_skill(self, skill: Ability) -> None:
        """Lists and ticks a skill for everyone who gets the time."""
        assert isinstance(skill, tuple)
        for one in self.characters():
            speciality = skills.known_spelling(self.workspace.campaign, one, *skill)
            self._ticks[one.id, (skill[0], speciality)] = True
        self.changed.emit()

    def grant(self) -> str:
        """Gives the hours to every ticked skill as one step, and returns a sentence that says so."""
        campaign = self.workspace.campaign
        outcomes = []
        count = 0
        for character in self.characters():
            if keys := [one.key for one in self._gains_of(character) if one.ticked]:
                outcomes.append(
                    experience.award(campaign, character, keys, self._activity, self._hours, new_stamp())
                )
                count += len(keys)
        if not outcomes:
            raise Refusal(_NO_SKILL)
        spent = experience.time_spent(self._activity, self._hours)
        self._store(spent, outcomes)
        return f"{spent} given to {counted(count, 'skill')}."

    def clear_skills(self) -> None:
        """Empties the list with no award."""
        cleared = [Outcome((Fighter(experience.with_use_forgotten(one)),)) for one in self.characters()]
        self._store(message("undo.d100.clear_used", "clearing the used skills"), cleared)

    def _hours_state(self) -> HoursState:
        characters = self.characters()
        every = [AwardState(one.id, one.name, self._gains_of(one)) for one in characters]
        awards = tuple(one for one in every if one.skills)
        needed = experience.hours_for_a_point(self.workspace.campaign, self._activity)
        return HoursState(
            hours=self._hours,
            activity=Selection(_ACTIVITIES, self._activity),
            rate=f"{experience.time_spent(self._activity, needed)} give a point. Each ticked skill gets all the hours.",
            awards=awards,
            go_label=f"Give {counted(self._hours, 'hour')}",
            why_not="" if any(skill.ticked for one in awards for skill in one.skills) else _NO_SKILL,
            why_not_add="" if characters else _NOBODY,
            why_not_clear="" if awards else "The list is empty.",
        )

    def _gains_of(self, character: Character) -> tuple[SkillGain, ...]:
        campaign = self.workspace.campaign
        used = experience.used(character)
        added = [key for who, key in self._ticks if who == character.id and key not in used]
        gains = []
        for key, rating in skills.ratings(campaign, character, [*used, *added]).items():
            ticked = self._ticks.get((character.id, key), True)
            gain = experience.gain(campaign, character, key, self._activity, self._hours)
            title = skills.title(campaign, key)
            after = f" → {plain(rating.value + gain.points)}" if ticked and gain.points else ""
            carried = counted(gain.carried, "hour") if ticked and gain.carried else ""
            cells = (f"{title} (used)" if key in used else title, plain(rating.value) + after, carried)
            gains.append(SkillGain(key, ticked, cells))
        return tuple(gains)

    # Years

    def set_years(self, years: int) -> None:
        self._years = years
        self.changed.emit()

    def pass_years(self) -> str:
        """Ages everyone as one step, and returns a sentence that says so."""
        campaign = self.workspace.campaign
        years = self._years
        outcomes = [experience.pass_years(campaign, one, years, new_stamp()) for one in self.characters()]
        self._store(message("undo.d100.years", "passing {years:year|years}", years=years), outcomes)
        return f"{counted(years, 'year')} passed for {counted(len(outcomes), 'character')}."

    def _years_state(self) -> YearsState:
        go_label = f"Pass {counted(self._years, 'year')}"
        try:
            aging = tuple(self._aging_of(one) for one in self.characters())
        except Refusal as refusal:
            return YearsState(self._years, (), go_label, str(refusal))
        return YearsState(self._years, aging, go_label, "" if aging else _NOBODY)

    def _aging_of(self, character: Character) -> Row:
        campaign = self.workspace.campaign
        aged = experience.older(campaign, character, self._years)
        losses = careers.losses(campaign, character, aged)
        lost = ", ".join(f"{one.name[:3]} {signed(one.after - one.before)}" for one in losses)
        ages = f"{stats.age(campaign, character).value} → {stats.age(campaign, aged).value}"
        return Row(character.id, (shortened(character.name, LONGEST_NAME), ages, lost or "nothing"))

    def _store(self, undo_name: Message, outcomes: list[Outcome[Character]]) -> None:
        hidden = {one.id for one in combatants(self.workspace) if one.is_secret}
        secret = any(one.role != "party" or one.id in hidden for one in self.characters())
        store_outcomes(self.workspace, undo_name, self.place, outcomes, secret)
        self._ticks = {}
        self.changed.emit()
