"""What a long campaign keeps of its exchanges and portraits."""

from base64 import b64decode, b64encode
from dataclasses import replace

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage

from cran_desktop.exchange.files.documents import as_data
from cran_desktop.exchange.files.versions import RECENT_VERSIONS, Version
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.model.records import Portrait
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.files.exports import received_versions
from cran_desktop.viewmodels.files.reading import read_file
from cran_desktop.viewmodels.shared import portraits
from tests.pictures import photograph
from tests.post import conflicts


def test_files_may_cross_for_longer_than_versions_are_kept(pair):
    gm, player = pair()
    rounds = RECENT_VERSIONS + 2
    for _ in range(rounds):
        gm.earn(100)
        gm.put(gm.sheet.with_history(new_stamp(), "award", message("test.award", "A good evening"), 1))
        player.earn(-1)
        from_table = gm.send()
        gm.receive(player.send())
        player.receive(from_table)
    assert gm.sheet.money == player.sheet.money == 12 + rounds * 99
    assert player.sheet.history == gm.sheet.history
    kept = received_versions(gm.workspace, gm.who)
    assert len(kept) == RECENT_VERSIONS
    assert not any(one.character["history"] for one in kept)


def test_a_file_whose_past_is_no_longer_kept_is_asked_about(pair):
    gm, player = pair()
    player.earn(-1)
    gm.receive(player.send())
    gm.earn(100)
    late = gm.send()
    for _ in range(RECENT_VERSIONS + 1):
        player.earn(-1)
        gm.receive(player.send())
    player.receive(late)
    player.earn(-2)
    assert conflicts(gm.look_at(player.send())) == ["Money"]


def test_an_export_leaves_behind_the_versions_that_format_1_piled_up(pair):
    gm, _ = pair()
    whole = as_data(gm.sheet)
    gm.put(*(Version(id=f"v{time}", name="Odo", clock={"home": time}, character=whole) for time in range(40)))
    versions = [one for one in read_file(gm.send_everything()).records if isinstance(one, Version)]
    assert [one.clock["home"] for one in versions] == list(range(40 - RECENT_VERSIONS, 40))
    assert {len(one.fingerprints) for one in versions} == {len(gm.sheet.history)}
    assert not any(one.character["history"] for one in versions)


@pytest.mark.parametrize("suffix", ["png", "webp"])
def test_an_opaque_picture_with_an_alpha_channel_is_stored_as_a_jpeg(tmp_path, suffix):
    assert f"*.{suffix}" in portraits.picture_filter()
    picture = photograph()
    picture.setText("Comment", "Taken at home")
    picture.save(str(path := tmp_path / f"face.{suffix}"))
    stored = portraits.small_picture(path)
    assert stored.startswith(b"\xff\xd8")
    assert b"Taken at home" not in stored
    assert QImage.fromData(stored).width() == 480
    assert len(stored) < portraits.STORED_BYTES


def test_a_transparent_picture_stays_so_and_gets_fewer_pixels(tmp_path):
    picture = photograph()
    for x in range(40):
        for y in range(40):
            picture.setPixelColor(x, y, Qt.GlobalColor.transparent)
    picture.save(str(path := tmp_path / "token.png"))
    stored = portraits.small_picture(path)
    assert QImage.fromData(stored).pixelColor(0, 0).alpha() == 0
    assert len(stored) <= portraits.STORED_BYTES < path.stat().st_size


def test_a_large_portrait_that_format_1_stored_is_exported_small(pair):
    gm, _ = pair()
    photograph().save(buffer := QBuffer(), "png")
    large = Portrait(id="face", image=b64encode(buffer.data().data()).decode())
    gm.put(large, replace(gm.sheet, portrait="face"))
    (in_pack,) = [one for one in read_file(gm.send_everything()).records if isinstance(one, Portrait)]
    assert in_pack == read_file(gm.send()).portrait
    assert len(b64decode(in_pack.image)) <= portraits.STORED_BYTES < buffer.size() / 3
