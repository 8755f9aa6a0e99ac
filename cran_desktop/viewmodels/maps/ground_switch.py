"""The switch that turns the ground off for a whole campaign."""

from dataclasses import replace

from cran_desktop.rules.core.messages import message
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.workspace import Workspace

CAMPAIGN_SWITCH = "Use the ground in this campaign"
CAMPAIGN_SWITCH_TIP = "Untick it if you play on a real mat, or with none. No fight then has positions."


def use_ground(workspace: Workspace, on: bool, place: ScreenLink) -> None:
    """Says whether the campaign's fights may have positions. Each keeps those that it had."""
    if on:
        name = message("undo.campaign.ground_on", "turning the campaign's ground on")
    else:
        name = message("undo.campaign.ground_off", "turning the campaign's ground off")
    with workspace.step(name, place) as step:
        step.put(replace(workspace.campaign.info, uses_ground=on))
