"""Making a template from a sheet."""

from dataclasses import dataclass, replace
from random import Random

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import folded
from cran_desktop.rules.gear import stacks
from cran_desktop.rules.model.records import Entry, references
from cran_desktop.rules.model.secrets import hidden_ids
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.templates import Template
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.new_character import Preview, built, preview_of
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class Naming:
    """What a name would do: a `note` if it is that of a template already, and the button's text."""

    note: str
    ok_text: str


class NewTemplate:
    """The form for a template of a sheet. Its notes, portrait and secrets stay behind, as does a foe's description."""

    def __init__(self, workspace: Workspace, sheet_id: str) -> None:
        assert workspace.system.making
        self._workspace = workspace
        self._sheet = sheet = workspace.get(Sheet, sheet_id)
        self._template = workspace.system.making.template_of(workspace.campaign, sheet)
        self.title = f"A template from {sheet.name}"
        self.name = sheet.name
        self.description = sheet.description if sheet.is_players else ""

    def preview(self) -> Preview:
        """What a player would get, and what of the sheet they would not."""
        preview = preview_of(self._workspace, built(self._workspace, self._template, Random(0)))
        cuts = "\n".join(filter(None, [preview.cuts, self._left_out()]))
        return replace(preview, name="", cuts=cuts)

    def _left_out(self) -> str:
        campaign = self._workspace.campaign
        kept = set(references(self._template))
        hidden = hidden_ids(campaign)
        own = (campaign.find(Entry, one) for one in references(replace(self._sheet, items=(), wishes=())))
        names = [one.name for one in own if one and (one.id in hidden or not one.offered)]
        names += [
            stacks.named(campaign, item).name
            for item in self._sheet.items
            if item.quantity and item.entry not in kept
        ]
        listed = ", ".join(dict.fromkeys(names))
        return f"Left out, as secret, retired, one-off or not for sale: {listed}." if names else ""

    def _namesake(self, name: str) -> Template | None:
        templates = self._workspace.campaign.offered(Template)
        return next((one for one in templates if folded(one.name) == folded(name.strip())), None)

    def naming(self, name: str) -> Naming:
        if old := self._namesake(name):
            return Naming(
                f"This takes the place of the template “{old.name}”, and keeps its advice.", "Replace it"
            )
        return Naming("", "Make the template")

    def save(self, name: str, description: str) -> str:
        """Stores the template, and returns what to tell the GM."""
        template = replace(self._template, id=new_id(), name=name.strip(), description=description.strip())
        if old := self._namesake(name):
            template = replace(template, id=old.id, advice=old.advice, secret=old.secret)
        undo = message("undo.template.make", "making the template {template}", template=template.named())
        with self._workspace.step(undo, ScreenLink("campaign", f"{template.kind}/{template.id}")) as step:
            step.put(template)
        sent = "" if template.secret else " The next players' pack will have it."
        return f"“{template.name}” is under Templates on the Campaign screen.{sent}"
