from collections import Counter

from nullpoint_tui import shipped
from nullpoint_tui.packs import check_pack, load_content
from nullpoint_tui.packs.format import SECTIONS
from nullpoint_tui.rules.record import find

CONTENT = load_content()
LIFEPATH = CONTENT.origins + CONTENT.backgrounds + CONTENT.events + CONTENT.archetypes


def test_it_passes_every_check_that_a_gms_pack_gets():
    assert check_pack(shipped.CONTENT) == CONTENT


def test_it_is_read_once():
    assert load_content() is CONTENT


def test_every_file_says_that_it_is_unofficial():
    for path in shipped.CONTENT.iterdir():
        assert path.read_text(encoding="utf-8").startswith("# Unofficial House content")


def test_it_is_enough_for_a_campaign():
    least = {"backgrounds": 18, "events": 18, "archetypes": 10, "skills": 24, "gear": 60, "implants": 24}
    for section, size in (least | {"effects": 20, "npcs": 12, "prompts": 4}).items():
        assert len(getattr(CONTENT, section)) >= size, section
    assert [origin.name for origin in CONTENT.origins] == ["Stack", "Buffer", "Heap"]
    for table in ("Names", "Handles", "Complications", "Surges", "Backlash", "Negative Token"):
        assert len(find(CONTENT.tables, table).rows) >= 10


def test_tags_are_short_and_never_repeat():
    cards = [entry.card for entry in LIFEPATH] + list(CONTENT.cards)
    tags = Counter(tag.casefold() for card in cards for tag in card.tags)
    assert [tag for tag, times in tags.items() if times > 1 or len(tag) > 24] == []


def test_texts_fit_three_short_lines():
    texts = [getattr(entry, "text", "") for section in SECTIONS for entry in getattr(CONTENT, section)]
    assert [text for text in texts if len(text) > 120] == []


def test_every_inciting_event_leaves_a_hook():
    assert all(event.hooks for event in CONTENT.events)


def test_every_skill_can_be_learned_on_the_lifepath_and_helped_by_gear():
    skills = {skill.name for skill in CONTENT.skills}
    assert {name for entry in LIFEPATH for name in entry.skills} == skills
    assert {ware.skill for ware in CONTENT.gear if ware.dice} == skills


def test_a_techmage_takes_one_target_and_a_technoshaman_many():
    for effect in CONTENT.effects:
        assert (effect.path == "TechMage") == (effect.reach == "target")
    assert len({(effect.path, effect.level) for effect in CONTENT.effects}) == 2 * 5
