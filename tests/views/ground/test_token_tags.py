"""Where the tags of tokens go."""

from cran_desktop.viewmodels.ground.overlays import TokenTag
from cran_desktop.viewmodels.ground.spreading import spread
from cran_desktop.viewmodels.ground.state import Face, Token
from cran_desktop.views.shared.ground.token_tags import with_tags_placed


def test_in_a_crowd_a_tag_takes_a_free_side_and_only_a_warning_may_cover_someone(qapp):
    places = {"middle": (0, 0), "north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
    tokens = spread([Token(who, at, 0.5, Face("G", "foes")) for who, at in places.items()], 0.2)
    tags = [TokenTag(who, who[0], optional=True) for who in ("middle", "north", "south")]
    placed = with_tags_placed([*tags, TokenTag("middle", "friend")], tokens, 30, 1)
    down = {one.text: one.at[1] for one in placed}
    assert down.keys() == {"friend", "n", "s"}
    assert down["n"] < -1.5 < 1.5 < down["s"]
