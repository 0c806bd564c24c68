import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace
from rich.cells import cell_len

import nullpoint_tui.export.commands  # noqa: F401
from nullpoint_tui.errors import Refusal
from nullpoint_tui.export.linear import escape
from nullpoint_tui.rules import static
from nullpoint_tui.runner_file import parse_runner
from nullpoint_tui.text import clean
from tests.export.samples import HOSTILE, OVERLOADED, everywhere, readable
from tests.support import ALICE, BOB, GM, MARA, VEX, make_table

READABLE = ("text", "md", "html", "pdf")
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def sheet(table, seat, words=""):
    return table.run(seat, f"sheet {words}").finished()


@pytest.fixture
def table():
    return make_table(characters=[VEX, MARA])


def test_plain_text_gives_the_numbers_in_words(table):
    table.run(GM, "meter Harm 2 on Vex max 6")
    table.run(GM, "as Vex break Old rig")
    lines = [line.strip() for line in sheet(table, ALICE).text.splitlines()]
    assert lines[:2] == ["Vex", "Heap Courier, born 2091, played by alice"]
    assert {
        "REF 4 of 6 (Reflexes)",
        "Funds ¢500",
        "Firearms 2 of 5 (REF, 6 dice)",
        "Smart pistol (+1 Firearms)",
        "Positive: Old rig (Broken)",
        "Negative: Owes the guild",
        "Harm 2 of 6 (for the scene)",
    } <= set(lines)
    assert not any("Athletics" in line for line in lines)


@pytest.mark.parametrize("character", [OVERLOADED, everywhere("影の走者" * 60)])
def test_plain_text_fits_76_columns(character):
    lines = sheet(make_table(characters=[character]), ALICE).text.splitlines()
    assert 70 < max(map(cell_len, lines)) <= 76


@pytest.mark.parametrize("form", READABLE)
def test_no_word_of_an_overloaded_runner_is_lost(form):
    words = re.compile(r"\b[a-z]+[0-9w]+x\b")
    found = words.findall(readable(sheet(make_table(characters=[OVERLOADED]), ALICE, form)))
    assert set(found) == set(words.findall(repr(OVERLOADED)))


@pytest.mark.parametrize("form", READABLE)
def test_secrets_stay_off_a_sheet(form):
    table = make_table(characters=[replace(VEX, notes="my diary"), MARA])
    table.run(GM, "meter Infected 2 on Vex hidden")
    own, other, gms = (readable(sheet(table, seat, f"Vex {form}")) for seat in (ALICE, BOB, GM))
    assert all("my diary" in text and "Tallyman" in text for text in (own, gms))
    assert "Smart pistol" in other
    assert "my diary" not in other
    assert "Tallyman" not in other
    assert "Infected" not in own + other + gms


@pytest.mark.parametrize("form", READABLE)
def test_the_rules_decide_what_a_sheet_shows(form):
    runner = readable(sheet(make_table("nullpoint", characters=[VEX]), ALICE, form)).casefold()
    assert not re.search(r"\b(cards?|tags?|potential|energy|netghosts|duct rat)\b", runner)
    table = make_table("netghosts")
    table.run(ALICE, "runner random")
    tamer = readable(sheet(table, ALICE, form)).casefold()
    assert all(
        tag.name.casefold() in tamer for card in table.view(ALICE).characters[0].cards for tag in card.tags
    )
    assert not re.search(r"\b(attributes|funds|lifepath|null.?_point)\b", tamer)


def test_the_static_is_given_as_the_rules_work_it_out():
    mage = replace(VEX, resonance=2, path="TechMage", burn=1)
    table = make_table(characters=[mage])
    house, text = table.content.house, sheet(table, ALICE).text
    assert f"Ceiling {static.ceiling(house, mage)} " in text
    assert f"Burn 1 of {static.burn_track(house, mage)} " in text
    for effect in table.content.effects:
        line = f"{effect.name} ({static.cost(house, mage, effect.level)} burn)"
        assert (line in text) == (not static.effect_bar(house, mage, effect))


def test_html_holds_only_its_own_tags():
    def tags(text):
        found = set()
        parser = HTMLParser()
        parser.handle_starttag = lambda tag, attributes: found.update([tag, *dict(attributes)])
        parser.feed(sheet(make_table(characters=[everywhere(text)]), ALICE, "html").file[1].decode())
        return found

    assert tags(HOSTILE) == tags("</title></style><script>x</script>") == tags("plain")
    assert not tags("plain") & {"script", "link", "img", "a", "src", "href"}


@pytest.mark.parametrize("form", READABLE)
def test_markup_reads_back_as_it_was_written(form):
    text = readable(sheet(make_table(characters=[everywhere(HOSTILE)]), ALICE, form))
    # Lifepath twice, gear, hook, Tag, Inherit, saved roll, and two lines of notes.
    assert "".join(text.split()).count("".join(HOSTILE.split())) == 9


@given(st.text("\\`*_[]()<>&|~#!$+-=.:/ 1aw;", min_size=1).map(clean).filter(bool))
def test_markdown_shows_any_line_as_it_is(text):
    _, inline, _ = MARKDOWN.parse(escape(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


def test_a_runner_file_loses_nothing(table):
    table.run(GM, "meter Harm 2 on Vex")
    table.run(GM, "meter Infected 2 on Vex hidden")
    own, gms = sheet(table, ALICE, "toml"), sheet(table, GM, "Vex toml")
    assert parse_runner(own.file[1], "vex").character == VEX
    assert ([meter.name for meter in parse_runner(own.file[1], "vex").meters], own.text) == (["Harm"], "")
    assert parse_runner(gms.file[1], "vex").meters == table.store.state.meters
    assert "1 hidden Meter" in gms.text
    with pytest.raises(Refusal, match="only their player or the GM"):
        sheet(table, BOB, "Vex toml")


@pytest.mark.parametrize(
    ("words", "file"),
    [
        ("PDF", "vex-sheet.pdf"),
        ("letter", "vex-sheet.pdf"),
        ("mara letter html", "mara-sheet.html"),
        ("md", "vex-sheet.md"),
        ('"Md" md', "md-sheet.md"),
        ("letter jack md", "letter-jack-sheet.md"),
        ("../../etc/x md", "etc-x-sheet.md"),
    ],
)
def test_the_words_choose_the_file(words, file):
    others = [replace(MARA, name=name) for name in ("Md", "Letter Jack", "../../etc/x")]
    table = make_table(characters=[VEX, MARA, *others])
    assert table.run(ALICE, f"sheet {words}").file is None, "the drawing belongs in the job"
    assert sheet(table, ALICE, words).file[0] == file
    assert table.store.last_id == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Vxe", "Did you mean Vex"),
        ("Vex pfd", "Did you mean pdf"),
        ("pfd", "such as pdf"),
        ("md a4", "paper size"),
    ],
)
def test_a_slip_is_refused(table, words, message):
    with pytest.raises(Refusal, match=message):
        sheet(table, ALICE, words)
