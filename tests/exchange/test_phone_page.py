import json
import re
from dataclasses import asdict
from functools import cache
from html.parser import HTMLParser

import pytest

from cran_desktop.cli.main import main
from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.starters import STARTERS, starter_campaign
from cran_desktop.exchange.interface.document import Table, Tiles, sections_of
from cran_desktop.exchange.printouts.for_phone import phone_page
from cran_desktop.exchange.printouts.papers import character_sheet
from cran_desktop.rules.cran.body import Injury, Wounds
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.runtime.paths import RESOURCES
from cran_desktop.views.kit.theme import DARK, LIGHT

MAGE = STARTERS / "cran" / "characters" / "ysolde-venn.cranchar"
MARKUP = """</title></style><script>1</script><img src=x> & "so" <!-- ]]>"""
both_systems = pytest.mark.parametrize("system", ["cran", "d100"])


class Page(HTMLParser):
    """A page as a browser would take it apart."""

    def __init__(self, source):
        super().__init__()
        self.elements = []
        self.texts = []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append((self.elements[-1][0] if self.elements else "", data))

    def within(self, wanted):
        return [text for tag, text in self.texts if tag == wanted]

    @property
    def text(self):
        return " ".join(text for tag, text in self.texts if tag != "style")


@cache
def starter(system):
    sheets = [read_any(path).sheet for path in sorted((STARTERS / system / "characters").glob("*.cranchar"))]
    return starter_campaign(SYSTEMS[system]), sheets


def hero(system):
    campaign, sheets = starter(system)
    return campaign, next(one for one in sheets if one.role == "party")


@both_systems
def test_all_that_is_on_paper_is_on_the_page_which_loads_and_runs_nothing(system):
    campaign, sheets = starter(system)
    for sheet in sheets:
        source = phone_page(campaign, sheet)
        page = Page(source)
        text = page.text
        for block in character_sheet(campaign, sheet, for_players=True).blocks:
            for section in sections_of(block):
                if isinstance(section, Table):
                    assert [
                        cell
                        for row in section.rows
                        for cell in (*row.cells, row.note, row.working)
                        if cell not in text
                    ] == []
                elif isinstance(section, Tiles):
                    assert all(
                        f"{tile.label} {tile.value}" in text and tile.note in text for tile in section.tiles
                    )
        assert not {tag for tag, _ in page.elements} & {"script", "link", "iframe", "img"}
        targets = {attributes["href"] for _, attributes in page.elements if "href" in attributes}
        targets |= set(re.findall(r"url\((.*?)\)", source))
        assert targets <= {f"#{attributes.get('id')}" for _, attributes in page.elements}
        assert "@import" not in source


def test_attacks_and_chances_come_first_then_wounds_spells_gear_and_notes():
    titles = Page(phone_page(starter("cran")[0], read_any(MAGE).sheet)).within("h2")
    wanted = ["Attacks", "Skills", "Task chances", "Hit locations", "Spells", "Gear", "Notes"]
    assert titles[0] == "Attacks"
    assert [title for title in titles if title in wanted] == wanted
    assert Page(phone_page(*hero("d100"))).within("h2")[0] == "Attacks"


@both_systems
def test_what_users_write_stays_text(system):
    campaign, sheet = hero(system)
    portrait = Portrait(id="face", image='iVBOR"><script>')
    plain = Page(phone_page(campaign, sheet.but(description="Tall", notes="None"), portrait))
    item = next(one.entry for one in sheet.items if one.entry and not one.own)
    campaign = campaign.with_entries([campaign.entries[item].but(name=MARKUP)])
    page = Page(phone_page(campaign, sheet.but(name=MARKUP, description=MARKUP, notes=MARKUP), portrait))
    assert sorted(tag for tag, _ in page.elements) == sorted(tag for tag, _ in plain.elements)
    assert page.within("h1") == [MARKUP]
    assert any(MARKUP in text for text in page.within("th"))
    assert [attributes["src"] for tag, attributes in page.elements if tag == "img"] == [
        f"data:image/png;base64,{portrait.image}"
    ]


def test_the_figure_has_the_wounds_and_only_the_parts_that_the_body_has():
    campaign, sheet = hero("cran")
    winged = campaign.entries["winged"]
    kept = [one for one in winged.locations if one.name != "left wing"]
    drake = winged.but(id="drake", locations=(*kept, winged.location("tail").but(name="soft belly")))
    injuries = (Injury(location="right wing", damage=1), Injury(location="tail", damage=9, permanent=True))
    wounds = Wounds(injuries=(*injuries, Injury(location="soft belly", damage=1)))
    page = Page(phone_page(campaign.with_entries([drake]), sheet.but(body="drake", wounds=wounds)))
    tones = {one["data-location"]: one["class"] for _, one in page.elements if "data-location" in one}
    assert set(tones) == {one.name for one in kept}
    assert (tones["right wing"], tones["tail"], tones["left eye"]) == ("hurt", "permanent", "skin")
    assert "Tail lost for good −7/2" in page.text
    assert "Soft belly 1/2" in page.text
    assert "Left wing" not in page.text
    assert page.within("text") == ["−7/2", "3/4"]


def test_the_head_of_the_page_says_what_is_wrong_and_a_tab_leads_to_each_part_that_there_is():
    campaign, sheet = starter("cran")[0], read_any(MAGE).sheet
    wounds = Wounds(general=4, injuries=(Injury(location="left arm", damage=1),))
    hurt = Page(phone_page(campaign, sheet.but(wounds=wounds, conditions=(Condition(name="Cursed"),))))
    assert [text for text in hurt.within("span") if text.strip()][:3] == [
        "5/9 HP",
        "Left arm hurt",
        "Cursed",
    ]
    assert "No wounds" not in hurt.text
    assert hurt.text.split()[-6:] == ["Attacks", "Chances", "Wounds", "Spells", "Gear", "Notes"]
    assert hurt.within("a") == ["Other task chances ↓", "Other spells ↓"]
    well = Page(phone_page(*hero("d100")))
    assert "No wounds" in well.text
    assert "Spells" not in well.text


def test_a_d100_skills_bar_is_its_chance_in_normal_circumstances_with_wounds():
    ines = read_any(STARTERS / "d100" / "characters" / "ines-carvalho.cranchar").sheet
    for damage, width in ((0, "65.0%"), (26, "55.0%")):  # Forensics 15, +50, and −10 when wounded.
        source = phone_page(starter("d100")[0], ines.but(damage=damage))
        assert re.search(r">Forensics</th>.*?width:([\d.]+%)", source)[1] == width


@both_systems
def test_money_shows_even_with_no_gear(system):
    campaign, sheet = hero(system)
    assert "4321" in Page(phone_page(campaign, sheet.but(items=(), money=4321))).text.replace(",", "")


def test_the_pages_colours_are_the_apps():
    light, dark = re.findall(r":root \{(.*?)\}", (RESOURCES / "phone.css").read_text("utf-8"), re.DOTALL)
    for rules, theme in ((light, LIGHT), (dark, DARK)):
        colours = dict(re.findall(r"--(\w+): (#\w+)", rules))
        assert len(colours) > 10
        assert colours.items() <= asdict(theme).items()


def test_the_command_writes_the_page(tmp_path, capsys):
    out = tmp_path / "Ysolde.HTML"
    assert main(["sheet", str(MAGE), "--output", str(out)]) == 0
    assert capsys.readouterr() == (f"Wrote {out}.\n", "")
    assert "Ember dart" in Page(out.read_text("utf-8")).within("th")

    data = json.loads(MAGE.read_text("utf-8"))
    data["campaign"]["id"] = "another"
    (own := tmp_path / "own.cranchar").write_text(json.dumps(data), "utf-8")
    assert main(["sheet", str(own), "--output", str(out)]) == 0
    assert "Give --pack" in capsys.readouterr().err


def test_a_weapon_that_is_listed_in_two_styles_says_which_is_which():
    campaign, sheets = starter("cran")
    maud = next(one for one in sheets if one.name == "Maud Harrow")
    rows = re.findall(r"<tbody><tr><th[^>]*>Dagger<.*?</tbody>", phone_page(campaign, maud))
    assert ["Sword and shield 5" in row for row in rows[:2]] == [True, False]
