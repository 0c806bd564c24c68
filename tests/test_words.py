import pytest
from hypothesis import given
from hypothesis import strategies as st

from nullpoint_tui.errors import Refusal
from nullpoint_tui.text import clean, clean_prose, fold
from nullpoint_tui.words import Words, join_arguments, quote


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("+2", 12), ("+ 2", 12), ("-2", 8), ("- 2", 8), ("−2", 8), ("2", 2), ("=2", 2), ("= 2", 2),
        ("=-2", -2), ("= -2", -2), ("=+2", 2), ("= +2", 2), ("0", 0),
    ],
)  # fmt: skip
def test_an_amount_changes_a_value_or_sets_it(text, value):
    words = Words(text)
    assert words.amount("the change", 10) == value and words.done


@pytest.mark.parametrize("text", ["", "+", "two", "2.5", "--2", "- -2", "+=2", "1e3", '"2"', "9" * 5000])
def test_anything_else_is_not_an_amount(text):
    with pytest.raises(Refusal, match=r"[Tt]he change"):
        Words(text).amount("the change", 10)


@pytest.mark.parametrize(
    "text", ["Kid's Luck +1", '"Kid\'s Luck" +1', "“Kid's Luck”+1", "„Kid's Luck“ +1", "Kid's   Luck + 1"]
)
def test_a_new_name_is_read_with_any_quotes_or_none(text):
    words = Words(text)
    assert (words.name("a name"), words.amount("the change", 0)) == ("Kid's Luck", 1)


@pytest.mark.parametrize("text", ["'Old rig'", "‘Old rig’", "OLD  RIG", "old", '"old rig"'])
def test_a_known_name_is_found_however_it_is_typed(text):
    words = Words(text)
    assert words.pick({"Old rig": 1, "Oldest": 2}, "a Tag") == 1 and words.done


@pytest.mark.parametrize(
    ("text", "why"), [('"Heat +1', "never closed"), (", x", "not a name"), ('""', "Give")]
)
def test_a_broken_name_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        Words(text).name("a name")


def test_the_longest_known_name_wins_and_a_doubtful_one_is_refused():
    names = {"Guard": 1, "Guard 2": 2, "Old rig": 3, "Old Sam": 4}
    assert Words("guard 2 +1").pick(names, "a name") == 2
    with pytest.raises(Refusal, match="could be Old rig or Old Sam"):
        Words("old").pick(names, "a name")
    with pytest.raises(Refusal, match=r"Did you mean Guard\?"):
        Words("gaurd").pick(names, "a name")


def test_a_comment_starts_at_a_word_outside_quotes():
    words = Words('C# "Gate #2" # why # not')
    assert (words.word("a"), words.word("b"), words.comment) == ("C#", "Gate #2", "why # not")
    words.end()


def test_a_keyword_that_must_be_last_does_not_start_a_name():
    assert Words("ALL # now").take_last("all") == "all"
    assert Words("all eyes").take_last("all") is None


def test_only_quotes_around_the_whole_of_a_text_come_off():
    assert Words('"Run," she said, "now"').rest("text") == '"Run," she said, "now"'
    assert Words("“Run”").rest("text") == "Run"
    assert Words("'tis the dogs'").rest("text") == "'tis the dogs'"


@given(st.text("ab \\\"n\n#,“”'", max_size=12))
def test_quoted_text_reads_back_as_it_was(text):
    assert Words(quote(text)).rest("text", prose=True, optional=True) == text.strip()


@given(st.text())
def test_clean_text_holds_no_control_codes_and_stays_clean(text):
    assert not any(ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in clean(text))
    assert clean_prose(clean_prose(text)) == clean_prose(text)


def test_names_are_equal_whatever_their_case_spacing_and_accents_encoding():
    assert fold(" ZOË’s  Straße") == fold("zoe\u0308's strasse") != fold("zoe's strasse")


def test_words_that_a_shell_split_keep_their_names_whole():
    assert join_arguments(["meter", "Cool As Hell", "+1", "# so cool"]) == 'meter "Cool As Hell" +1 # so cool'
    assert join_arguments(["meter Heat +1"]) == "meter Heat +1"
    assert join_arguments(["notes", ""]) == 'notes ""'
