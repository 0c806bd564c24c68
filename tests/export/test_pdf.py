import shutil
import subprocess
import sys
from itertools import pairwise

import pytest
from fontTools.ttLib import TTFont
from msgspec.structs import replace

import nullpoint_tui.export.commands  # noqa: F401
from nullpoint_tui.errors import Refusal
from nullpoint_tui.export import typefaces
from nullpoint_tui.rules.character import Item
from tests.export.samples import OVERLOADED, pages, pdf_text
from tests.support import ALICE, VEX, make_table


@pytest.fixture(autouse=True)
def machine_fonts(tmp_path, monkeypatch):
    """A machine with no fonts installed."""
    monkeypatch.setattr(typefaces, "FONT_FOLDERS", (str(tmp_path),))
    return tmp_path


def printed(character, paper="a4"):
    return make_table(characters=[character]).run(ALICE, f"sheet pdf {paper}").finished()


def install_font(path, characters):
    """A font of the machine's, which draws each of the characters as an A."""
    font = TTFont(typefaces.SHIPPED / "Play-Bold.ttf")
    for subtable in font["cmap"].tables:
        if subtable.isUnicode():
            subtable.cmap |= {ord(character): "A" for character in characters}
    font.save(path)


@pytest.mark.parametrize(("paper", "points"), [("", (595, 842)), ("a4", (595, 842)), ("letter", (612, 792))])
def test_paper(paper, points):
    box = pages(printed(VEX, paper).file[1])[0].mediabox
    assert (round(box.width), round(box.height)) == points


@pytest.mark.parametrize("rules", ["both", "nullpoint", "netghosts"])
def test_a_new_character_takes_two_pages_at_most(rules):
    table = make_table(rules)
    for _ in range(3):
        table.run(ALICE, "runner random")
        assert len(pages(table.run(ALICE, "sheet pdf letter").finished().file[1])) <= 2


def test_so_does_a_runner_with_every_effect_of_a_path():
    table = make_table()
    table.run(ALICE, "runner random")
    mage = replace(table.view(ALICE).characters[0], resonance=5, path="TechMage")
    assert len(pages(printed(mage, "letter").file[1])) == 2


@pytest.mark.parametrize("name", ["Zoë Łukasiewicz", "Nguyễn Đỗ", "Ἀλέξανδρος", "Їжак Призрак", "Əli Şahin"])
def test_names_print_with_no_fonts_installed(name):
    reply = printed(replace(VEX, name=name))
    assert reply.text == ""
    assert name in pdf_text(reply.file[1])


def test_what_cannot_be_printed_is_named_and_marked():
    reply = printed(replace(VEX, notes="before 影🎲 after"))
    assert "影 U+5F71, 🎲 U+1F3B2" in reply.text
    assert "HTML" in reply.text
    assert "before ◊◊ after" in pdf_text(reply.file[1])
    assert "HTML" in pdf_text(reply.file[1])


def test_a_machine_font_is_used_unless_the_script_needs_shaping(machine_fonts):
    (machine_fonts / "DejaVuSans.ttf").write_text("not a font")
    install_font(machine_fonts / "segoeui.ttf", "影ب")
    install_font(machine_fonts / "malgun.ttf", "한")
    reply = printed(replace(VEX, notes="影 한 ب"))
    assert "in place of ب U+0628, which" in reply.text
    assert "影 한 ◊" in " ".join(pdf_text(reply.file[1]).split())


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_words_stay_in_the_margins_and_off_each_other(paper):
    data = printed(OVERLOADED, paper).file[1]
    rows = subprocess.run(["pdftotext", "-tsv", "-", "-"], input=data, capture_output=True, check=True).stdout
    words = [row.split("\t") for row in rows.decode().splitlines() if row.startswith("5\t")]
    boxes = sorted((int(word[1]), *map(float, (word[7], word[6], word[8]))) for word in words)
    size = pages(data)[0].mediabox
    assert len(boxes) > 1000
    assert all(
        25 < top < size.height - 30 and 34 < left < size.width - 34 - wide for _, top, left, wide in boxes
    )
    assert all(one[2] + one[3] <= two[2] for one, two in pairwise(boxes) if one[:2] == two[:2])


def test_an_endless_sheet_is_sent_to_html():
    hoarder = replace(VEX, gear=tuple(Item(f"Crate {n}", "junk " * 800) for n in range(60)))
    with pytest.raises(Refusal, match=r"limit for a PDF.*HTML"):
        printed(hoarder)


def test_opening_a_campaign_loads_no_drawing_library():
    check = "import sys, nullpoint_tui.opening; print({'fpdf', 'fontTools', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set()\n"
