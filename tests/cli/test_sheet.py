import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from cran_desktop.cli.main import main
from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.character_file import write_character
from cran_desktop.exchange.files.pack import write_players_pack
from cran_desktop.exchange.files.starters import STARTERS, starter_campaign
from cran_desktop.rules.systems import SYSTEMS
from tests.paper import pages_in, size_in

ODO = STARTERS / "cran" / "characters" / "brother-odo.cranchar"
ROOT = Path(__file__).parents[2]


def test_a_pdf_is_written_with_no_display(tmp_path):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key[:3] != "QT_"}
    words = ["sheet", ODO, "--output", tmp_path / "odo.pdf", "--paper", "letter"]
    done = subprocess.run(
        [sys.executable, "-m", "cran_desktop.cli", *words], env=bare, cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith("odo.pdf: 3 pages, Letter.\n")
    assert len(pages_in(tmp_path / "odo.pdf")) == 3
    assert size_in(tmp_path / "odo.pdf") == (612, 792)
    assert "Bind a wound" in pages_in(tmp_path / "odo.pdf")[1]


def test_a_pack_adds_its_campaigns_tasks(tmp_path):
    campaign = starter_campaign(SYSTEMS["cran"])
    campaign = replace(campaign, info=replace(campaign.info, id="ours"))
    write_character(file := tmp_path / "odo.cranchar", campaign, read_any(ODO).sheet)
    write_players_pack(pack := tmp_path / "ours.cranpack", campaign, 1)
    out = tmp_path / "odo.md"
    assert main(["sheet", str(file), "-o", str(out), "--pack", str(pack)]) == 0
    assert "| Bind a wound | Physician | 13 | 84% |" in out.read_text("utf-8")


def test_what_cannot_be_printed_is_refused_and_nothing_is_written(tmp_path, capsys):
    write_players_pack(pack := tmp_path / "port.cranpack", starter_campaign(SYSTEMS["d100"]), 1)
    out = tmp_path / "out.md"
    assert main(["sheet", str(ODO), "-o", str(out), "--pack", str(pack)]) == 1
    assert "port.cranpack: This is not the pack of a CRAN Fantasy campaign." in capsys.readouterr().err
    assert main(["sheet", str(ODO), "-o", str(tmp_path / "out.docx")]) == 2
    assert list(tmp_path.iterdir()) == [pack]
