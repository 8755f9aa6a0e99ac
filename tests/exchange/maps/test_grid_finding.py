import pytest

from cran_desktop.exchange.maps.grid_finding import FoundGrid, find_grid, name_without_grid

GUESS = FoundGrid("not found", 30, 20)


@pytest.mark.parametrize(
    ("name", "dpi", "found"),
    [
        ("Mill [15x10]", 70, FoundGrid("name", 15, 10)),
        ("mill_10X15", None, FoundGrid("name", 15, 10)),
        ("Mill (21 × 14)", None, FoundGrid("name", 21, 14)),
        ("Mill 2100x1400 140ppi", 300, FoundGrid("name", 15, 10)),
        ("Mill-70px", None, FoundGrid("name", 30, 20)),
        ("Mill 15x15", 99.9998, FoundGrid("dpi", 21, 14)),
        ("Mill", 200, FoundGrid("dpi", 10.5, 7)),
        ("Mill 2100x1400", 72.009, GUESS),
        ("Mill 900x600", 96, GUESS),
        ("Mill 900x600px", None, GUESS),
        ("Mill 0x0 00px", 1, GUESS),
        ("Mill", 1200, GUESS),
    ],
)
def test_the_grid_of_a_picture_of_2100_by_1400_pixels(name, dpi, found):
    assert find_grid(name, 2100, 1400, dpi) == found


@pytest.mark.parametrize(
    ("name", "plain"),
    [("Old_Mill_[22x30]_140ppi", "Old Mill"), ("Inn - (35 x 25)", "Inn"), ("30x20", "30x20")],
)
def test_a_map_is_named_without_its_grid(name, plain):
    assert name_without_grid(name) == plain
