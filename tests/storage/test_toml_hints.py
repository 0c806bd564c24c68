import pytest

from nullpoint_tui.documents import Mistakes, parse_toml


def complaint(text):
    with pytest.raises(Mistakes) as mistakes:
        parse_toml(text.encode(), "file.toml")
    return str(mistakes.value)


@pytest.mark.parametrize("ending", ["", "\nb = 2\n", "\r\nb = 2\r\n"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x = 1\ry = 2", "lone carriage return"),
        ("```toml", "code fence"),
        ("<<<<<<< HEAD", "merge conflict"),
        ("name = “Vex”", "curly quotes"),
        ("die =\u00a06", "no-break"),
        ("paused = True", "lower case"),
        ("paused = FALSE  # for now", "lower case"),
        ("funds = 1,390", "without commas"),
        ("name = Vex", "in quotes"),
        ("rules = netghosts", "in quotes"),
        ("name =", "no value"),
        ("name: Vex", "colon"),
    ],
)
def test_the_cause_of_a_slip_is_named(line, cause, ending):
    assert cause in complaint(f"a = 1\n{line}{ending}")


@pytest.mark.parametrize("line", ["a = true", "a = 'it’s\u00a0Vex'", "[tokens"])
def test_no_cause_is_made_up(line):
    assert complaint(f"a = 1\n{line}\n").endswith(").")


def test_the_line_is_not_quoted():
    assert "swordfish" not in complaint("code_hash = swordfish\n")
