from hypothesis import given
from hypothesis import strategies as st

from nullpoint_tui.ui.kit.spans import cut, fit, plain, strong, text_of, width_of, wrap

LINES = st.lists(
    st.tuples(st.text("ab 影é\n", max_size=30), st.sampled_from(["plain", "dim"])), max_size=5
).map(tuple)


@given(LINES, st.integers(6, 40), st.integers(0, 3))
def test_wrapping_keeps_every_letter_within_the_width(line, width, indent):
    wrapped = wrap(line, width, indent)
    assert all(width_of(one) <= width for one in wrapped)
    assert "".join("".join(map(text_of, wrapped)).split()) == "".join(text_of(line).split())


@given(LINES, st.integers(1, 40), st.integers(0, 40))
def test_fitted_and_cut_lines_are_exactly_as_wide_as_asked(line, width, at):
    fitted, at = fit(line, width), min(at, width)
    assert (width_of(fitted), width_of(cut(fitted, 0, at)), width_of(cut(fitted, at, width))) == (
        width,
        at,
        width - at,
    )


def test_a_word_stays_whole_across_a_change_of_ink():
    wrapped = wrap(plain("one Stealth\u00a0") + strong("4") + plain(", two"), 12)
    assert [text_of(line).strip() for line in wrapped] == ["one", "Stealth\u00a04,", "two"]


def test_escape_codes_never_reach_a_line():
    assert text_of(fit(plain("a\x1b[2J\u202eb"), 8)) == "a[2Jb   "
