import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from nullpoint_tui import limits
from nullpoint_tui.ssh.keyboard import Keyboard


def name_of(event):
    if isinstance(event, events.Paste):
        return f"paste {event.text}"
    return event.key if isinstance(event, events.Key) else type(event).__name__


def typed(*packets):
    keyboard = Keyboard()
    found = [event for packet in packets for event in keyboard.feed(packet)]
    return [name_of(event) for event in found + keyboard.give_up()]


def test_input_means_the_same_wherever_the_network_splits_it():
    data = "a\x1b[A影\x1b[200~é \x1b[2J\r\nx \x1b[201~\x1b[<0;3;4M\x1b[2~\r\x1b".encode()
    wanted = ["a", "up", "影", "paste é [2J\nx ", "MouseDown", "insert", "enter", "escape"]
    for cut in range(len(data)):
        assert typed(data[:cut], data[cut:]) == wanted
    assert typed(*(bytes([byte]) for byte in data)) == wanted


@pytest.mark.parametrize("junk", [b"\xff\xc3", b"\x1b[99999999u", b"\x1b[48;9999;9999;0;0t", b"\x1b[I"])
def test_keys_work_after_junk(junk):
    assert typed(junk, b"a") == ["a"]


def test_escape_is_known_sooner_than_an_unfinished_sequence():
    lone, unfinished, whole = Keyboard(), Keyboard(), Keyboard()
    lone.feed(b"\x1b"), unfinished.feed(b"\x1b[1;"), whole.feed(b"\x1b[A")
    assert lone.patience < unfinished.patience
    assert whole.patience is None


def test_a_paste_past_the_limit_is_dropped_whole_and_never_typed():
    assert typed(b"\x1b[200~", *[b"u" * limits.COMMAND] * 5, b"\x1b[201~a") == ["PasteTooLong", "a"]


def test_only_the_last_of_several_mouse_moves_is_kept():
    assert typed(b"\x1b[<32;1;1M\x1b[<32;2;1M\x1b[<0;2;1m") == ["MouseMove", "MouseUp"]


@given(st.lists(st.sampled_from([b"\x1b", b"[", b"200~", b"201~", b"<", b";", b"9999", b"M", b"u", b"\xe5"])))
def test_nothing_leaves_the_keyboard_stuck(packets):
    keyboard = Keyboard()
    for packet in packets:
        keyboard.feed(packet)
    keyboard.give_up()
    assert keyboard.patience is None
    assert [name_of(event) for event in keyboard.feed(b"a")] == ["a"]
