"""What the few numbers of a quick foe come to in a fight."""

from collections.abc import Mapping

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.model.fields import Checked
from cran_desktop.viewmodels.workspace import Workspace

NUMBERS_SHOWN = 4  # A system lists its key numbers with the most important first.


def entry_choices(workspace: Workspace, kind: str) -> list[tuple[str, str]]:
    """The ids and names of the entries of one kind that a quick foe can be given."""
    entry_type = workspace.system.entry_type(kind)
    return [(one.id, one.name) for one in workspace.campaign.offered(entry_type)] if entry_type else []


def resulting_numbers(workspace: Workspace, form_type: type[Checked], typed: Mapping[str, object]) -> str:
    """Such as "In a fight: damage 1d6+13, HP 22, AT 3", or what is wrong with the form. Nothing for an object."""
    system = workspace.system
    try:
        sheet = system.from_quick(form_type(**{**typed, "name": "Foe"}), "foe")
    except Refusal as refusal:
        return str(refusal)
    if sheet.is_object:
        return ""

    numbers = list(system.key_numbers(workspace.campaign, sheet).values())[:NUMBERS_SHOWN]
    told = [f"{number.label} {plain(number.value)}" for number in numbers]
    if damage := system.usual_damage(workspace.campaign, sheet):
        told.insert(0, f"damage {damage}")
    warnings = (one.text for one in system.problems(workspace.campaign, sheet))
    return ". ".join([f"In a fight: {', '.join(told)}", *warnings])
