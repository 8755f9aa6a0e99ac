import pytest

from cran_desktop.rules.core.text import file_stem, matches, sort_key


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("zaneta los", "Żaneta Łoś"),
        ("ОЛЬГА", "Ольга"),
        ("明", "李明"),
        ("strasse", "Straße"),
        ("orc's", "Orc’s axe"),
        (" ", "any"),
        ("half-orc", "Half–orc"),
        ("half—orc", "Half-orc"),
        ("half-orc", "Half\N{NON-BREAKING HYPHEN}orc"),
        ('"biter"', "“Biter”"),
        ('"biter"', "„Biter“"),
        ("«biter»", '"Biter"'),
        ("'old'", "‘Old’ Tom"),
        ("5'6\"", "5′6″"),
    ],
)
def test_search_ignores_case_and_accents(query, text):
    assert matches(query, text)


def test_every_word_must_be_found_in_any_order_and_any_text():
    assert matches("combat sword", "Sword and Shield", "combat")
    assert not matches("combat axe", "Sword and Shield", "combat")


@pytest.mark.parametrize(
    "ordered",
    [
        ["Goblin 2", "goblin 10", "Łucznik", "Orc"],
        ["−10", "−3", "0", "+2", "2.25", "2.5", "11"],
        ["<1%", "9%", "74%", ">99%"],
    ],
)
def test_numbers_sort_by_value_and_names_as_they_read(ordered):
    backwards = ordered[::-1]
    assert sorted(backwards, key=sort_key) == ordered


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("CON", "CON_"),
        ("nul", "nul_"),
        (" Aux. ", "Aux_"),
        ("Prn?", "Prn_"),
        ("COM1", "COM1_"),
        ("LPT²", "LPT²_"),
        ("conout$", "conout$_"),
        ("Con. Smith", "Con_. Smith"),
        ("NUL .txt", "NUL_ .txt"),
        ("Conan", "Conan"),
        ("Con artist", "Con artist"),
        ("Falcon", "Falcon"),
        ("COM10", "COM10"),
        ("a/b: c", "a b c"),
        ("...", "Untitled"),
    ],
)
def test_a_file_name_is_one_that_every_system_allows(name, stem):
    assert file_stem(name) == stem
