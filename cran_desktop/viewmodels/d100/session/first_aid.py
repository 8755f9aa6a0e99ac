"""The d100 First aid tool: one character treats another, or themselves, outside a fight."""

from dataclasses import dataclass
from functools import partial

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import actions, first_aid
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.sheet import PLAYERS_ROLES, Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.d100.session.dice_tool import DiceState, DiceToolModel
from cran_desktop.viewmodels.d100.session.side import SideModel, SideState
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.roller import RollRequest, combatants
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class FirstAidState:
    """The helper, the patient and the dice. With no `target` there can be no roll, and the dice's problem says why."""

    helper: SideState
    patients: Selection
    dice: DiceState
    target: Sum | None = None
    stakes: str = ""


class FirstAidModel(DiceToolModel[FirstAidState]):
    """First aid by the `helper`, who is at first the best at it. The patient is at first the worst hurt."""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self.helper = SideModel(workspace)
        self._patient = ""
        self._had_wounds = False  # Whether the patient had anything to treat when chosen.
        campaign = workspace.campaign
        awake = [one for one in workspace.sheets("party") if stats.state(campaign, one) == "active"]
        best = max(awake, key=lambda one: first_aid.rating(campaign, one, self._skill()).value, default=None)
        if best:
            self.helper.choose_who(best.id)
        self.helper.changed.connect(self.changed)

    def choose_patient(self, sheet_id: str) -> None:
        self._patient = sheet_id
        patient = self.workspace.find(Character, sheet_id)
        self._had_wounds = bool(patient and not first_aid.why_not(self.workspace.campaign, patient))
        self.changed.emit()

    def state(self) -> FirstAidState:
        patients = self._patients()
        try:
            aid = self._aid(patients.chosen)
        except Refusal as refusal:
            return FirstAidState(self.helper.state(), patients, self.dice_state(None, str(refusal)))
        dice = self.dice_state(self._request(aid), self.helper.combat_warning())
        return FirstAidState(self.helper.state(), patients, dice, aid.target, self._stakes(aid))

    def _skill(self) -> str:
        campaign = self.workspace.campaign
        return first_aid.skill_of(campaign, actions.first_to(campaign, "first aid"))

    def _patients(self) -> Selection:
        """The players' people and then all in a fight under way, those with most to treat first."""
        workspace = self.workspace
        ids = [one.id for one in workspace.headings(Sheet, *PLAYERS_ROLES)]
        ids += [one.id for one in combatants(workspace)]
        people = [one for one in workspace.find_all(Character, dict.fromkeys(ids)) if not one.is_object]
        to_treat = {
            one.id: 0 if first_aid.why_not(workspace.campaign, one) else first_aid.treatable(one)
            for one in people
        }
        people.sort(key=lambda one: (not one.is_players, -to_treat[one.id]))
        names = [
            (one.id, f"{one.name}, {to_treat[one.id]} to treat" if to_treat[one.id] else one.name)
            for one in people
        ]
        # One who has just been treated gives way to the next.
        just_treated = self._had_wounds and not to_treat.get(self._patient)
        return Selection.of(names, "" if just_treated else self._patient)

    def _aid(self, patient_id: str) -> first_aid.FirstAid:
        campaign = self.workspace.campaign
        helper = self.helper.character()
        if (state := stats.state(campaign, helper)) != "active":
            raise Refusal(f"{helper.name} is {state}, and can give no first aid.")
        patient = self.workspace.find(Character, patient_id)
        if patient is None:
            raise Refusal("There is nobody to treat.")
        if reason := first_aid.why_not(campaign, patient):
            raise Refusal(reason)
        skill = self._skill()
        target = self.helper.circumstances.applied_to(campaign, first_aid.rating(campaign, helper, skill))
        return first_aid.FirstAid(Fighter(helper), Fighter(patient), skill, target)

    def _request(self, aid: first_aid.FirstAid) -> RollRequest:
        campaign = self.workspace.campaign
        helper = aid.helper.sheet
        return RollRequest(
            undo_name=message("undo.d100.first_aid", "{who}'s first aid", who=helper.person),
            start=partial(first_aid.resolve, campaign, aid),
            rollers=(helper,),
            affected=(aid.patient.sheet,),
            inputs=(campaign, aid),
            stakes=(campaign, helper.id, aid.patient.sheet.id, aid.target),
        )

    def _stakes(self, aid: first_aid.FirstAid) -> str:
        campaign = self.workspace.campaign
        told = f"{first_aid.in_words(campaign, aid.patient.sheet)}."
        if not self.preferences.shows_odds:
            return told
        return f"Succeeds {percent(percentile.chance(campaign, aid.target.value))}. {told}"
