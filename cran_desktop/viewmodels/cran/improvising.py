"""A spell that a player has just made up, in a fight or out of one."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.character.tasks import guideline
from cran_desktop.rules.cran.entries import College, Spell
from cran_desktop.rules.cran.session.checks import check_improvised
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.cran.session.spells import improvise, keep_spell
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shared.condition_form import modifiers_from
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.workspace import Workspace


class Improvising:
    """One caster's improvised spells. `place` is where undoing a step leads."""

    def __init__(self, workspace: Workspace, caster_id: str, place: ScreenLink) -> None:
        self._workspace = workspace
        self._caster_id = caster_id
        self._place = place

    def colleges(self) -> list[tuple[str, str]]:
        """The ids and names of the colleges, the caster's best first. Raises Refusal if there is none."""
        caster = self._workspace.find(Character, self._caster_id)
        levels = caster.skills if caster else {}
        colleges = sorted(self._workspace.campaign.offered(College), key=lambda one: -levels.get(one.id, 0))
        if not colleges:
            raise Refusal(
                "A spell belongs to a college, and this campaign has none. Add one on the Campaign screen."
            )
        return [(one.id, one.name) for one in colleges]

    @staticmethod
    def training(fields: Mapping[str, Any]) -> str:
        """What the spell's minimum level means, to help the GM rate it."""
        return guideline(fields["minimum"])

    def store(self, fields: Mapping[str, Any], change: tuple[str, int], keep: bool) -> str:
        """Stores the spell, to use once or to keep, and returns its id. `change` is a number and by how much."""
        spell = Spell(id=new_id(), improvised=True, effects=modifiers_from([change]), **fields)
        check_improvised(spell)
        if keep:
            keep_spell(self._workspace, spell, self._caster_id, self._place)
        else:
            improvise(self._workspace, spell, self._place)
        return spell.id

    def keeping(self, spell_id: str) -> list[MenuItem]:
        """The command to keep a spell, if it was improvised."""
        spell = self._workspace.campaign.find(Spell, spell_id)
        if spell is None or not spell.improvised:
            return []
        keep = partial(keep_spell, self._workspace, spell, self._caster_id, self._place)
        return [MenuItem(f"Keep {spell.name} in the campaign", keep)]
