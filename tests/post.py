"""Two people with a library each, who send each other files."""

from dataclasses import replace
from itertools import count

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files import exports, incoming_files
from cran_desktop.viewmodels.files.character_import import CharacterImport

_numbers = count()


class Person:
    """`who` is the id of the character that travels."""

    def __init__(self, campaigns, folder, who=""):
        self.campaigns, self.folder, self.who = campaigns, folder, who

    @property
    def workspace(self):
        return self.campaigns.workspace

    @property
    def campaign(self):
        return self.workspace.campaign

    @property
    def sheet(self):
        return self.workspace.get(Sheet, self.who)

    def put(self, *records):
        with self.workspace.step("a change", ScreenLink()) as step:
            step.put(*records)

    def edit(self, **changes):
        self.put(replace(self.sheet, **changes))

    def edit_entry(self, entry_id, **changes):
        self.put(replace(self.campaign.entries[entry_id], **changes))

    def earn(self, money):
        self.edit(money=self.sheet.money + money)

    def item(self, entry_id):
        return next((one for one in self.sheet.items if one.entry == entry_id), None)

    def edit_item(self, entry_id, **changes):
        self.put(self.sheet.with_item(replace(self.item(entry_id), **changes)))

    def _path(self, suffix):
        return self.folder / f"post-{next(_numbers)}{suffix}"

    def send(self):
        exports.export_character(self.workspace, self.who, path := self._path(".cranchar"))
        return path

    def send_pack(self):
        exports.export_players_pack(self.workspace, path := self._path(".cranpack"))
        return path

    def send_everything(self):
        exports.export_whole_campaign(self.workspace, path := self._path(".cranpack"))
        return path

    def join(self, path):
        pack = read_any(path)
        incoming_files.start_players_copy(self.campaigns, pack.campaign, pack.made)

    def update(self, path):
        return incoming_files.update_players_copy(self.workspace, read_any(path))

    def look_at(self, path, whole=False):
        return CharacterImport(self.workspace, read_any(path), whole)

    def receive(self, path, **answers):
        """Accepts all but what `answers` name by title. A conflict that is not named fails."""
        model = self.look_at(path)
        titled = {one.title: one.part for one in model.changes}
        model.answers = dict.fromkeys(model.answers, "theirs")
        model.answers |= {titled[title]: answer for title, answer in answers.items()}
        if not (model.merge and model.merge.is_old):
            model.apply()
        return model


def told(model):
    return {one.title: one.text for one in model.changes}


def flags(model):
    return {one.title: one.flag for one in model.changes if one.flag}


def conflicts(model):
    return [one.title for one in model.changes if one.conflict]
