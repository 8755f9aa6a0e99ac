"""What the strip along the top of the window says."""

from dataclasses import dataclass

from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class TopBarState:
    """The open campaign, and the names of the steps that Undo and Redo would take. All empty with none open."""

    campaign: str = ""
    kind: str = ""  # Its rule system, or that it is a player's copy.
    to_undo: str = ""
    to_redo: str = ""


def top_bar_state(workspace: Workspace) -> TopBarState:
    info = workspace.campaign.info
    history = workspace.history
    return TopBarState(
        campaign=info.name,
        kind="player’s copy" if info.for_player else workspace.system.title,
        to_undo=history.to_undo.name if history.to_undo else "",
        to_redo=history.to_redo.name if history.to_redo else "",
    )
