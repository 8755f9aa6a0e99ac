"""A library that the first release wrote: both starters, untouched, each with and without its ready characters."""

import gzip
from pathlib import Path

from cran_desktop.viewmodels.shell.campaigns import Campaigns

ASHEN_MARCHES = "The Ashen Marches"
PORT_MERIDIAN = "Port Meridian"


def open_old_starter(open_library, tmp_path, name):
    """The campaigns of that library, with the one of this name open."""
    path = tmp_path / "old" / "library.sqlite"
    path.parent.mkdir()
    path.write_bytes(gzip.decompress((Path(__file__).parent / "1" / "starters.sqlite.gz").read_bytes()))
    campaigns = Campaigns(open_library("old"))
    campaigns.open(next(one for one in campaigns.listed() if one.name == name))
    return campaigns
