"""Checks that each kind of body has its drawing."""

from cran_desktop.cli.self_test.sandbox import Sandbox, is_drawn, require
from cran_desktop.rules.model.records import kind_of
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.views.systems import views_of


def figures(sandbox: Sandbox) -> str:
    """Gives a character each of the campaign's bodies in turn, and draws them."""
    drawn = 0
    for workspace in sandbox.each_campaign():
        sheet = next(one for one in workspace.everything(Sheet) if not one.is_object)
        view = views_of(workspace.system.key).body()
        for body in (one for one in workspace.campaign.entries.values() if kind_of(type(one)) == "body"):
            view.show_sheet(workspace.campaign, sheet.but(body=body.id))
            require(is_drawn(view.grab().toImage()), f"the figure of {body.name} is blank")
            drawn += 1
        view.deleteLater()
    require(drawn, "no campaign has a body")
    return f"{drawn} drawn"
