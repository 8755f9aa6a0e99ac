from cran_desktop.viewmodels.shell.top_bar import top_bar_state


def test_the_top_bar_names_the_step_to_undo_and_then_to_redo(start, campaigns):
    workspace = start("d100")
    campaigns.rename("Far Shores")
    state = top_bar_state(workspace)
    assert (state.campaign, state.kind) == ("Far Shores", "d100")
    assert (state.to_undo, state.to_redo) == ("renaming the campaign", "")
    workspace.undo()
    assert top_bar_state(workspace).to_redo == "renaming the campaign"
