import codecs
import socket

import pytest

from tests.formats.drawing import STAIRS, drawn, icon
from undercroft.core.files.problems import BadInput
from undercroft.formats.opening import MAX_BYTES, open_bytes, open_path

XML = drawn(
    STAIRS,
    icon("Door", 5, 3, "rightward"),
    icon("Orc", 7, 3),
    name="Die Höhle",
    speech="Geht \u2013 jetzt.\nSchnell!",
)
TOML = """\
version = 1
game = "heroquest"
name = "Die Höhle"
story = '''Geht \u2013 jetzt.
Schnell!'''
pieces = [{ kind = "stairs", at = [1, 1] }]
"""
SAVED_AS = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "windows": lambda text: text.encode("cp1252"),
    "split accents": lambda text: text.replace("ö", "o\u0308").encode(),
    "zero-width space": lambda text: f"\u200b{text}".encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
}


def opened(text):
    return open_bytes(text.encode(), "quest.txt")


def refusal(data):
    with pytest.raises(BadInput) as caught:
        open_bytes(data if isinstance(data, bytes) else data.encode(), "quest.xml")
    return str(caught.value)


@pytest.mark.parametrize("text", [XML, TOML], ids=["xml", "toml"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_an_ordinary_file_reads_like_a_clean_one(text, way):
    quest = open_bytes(SAVED_AS[way](text), "quest").scenario
    assert quest == opened(text).scenario
    assert (quest.name, quest.story) == ("Die Höhle", "Geht \u2013 jetzt.\nSchnell!")


def test_a_declared_encoding_is_used_unless_the_file_is_utf8():
    text = '<?xml version="1.0" encoding="koi8-r"?>' + drawn(STAIRS, name="Ящик")
    for encoding in ("koi8-r", "utf-8"):
        assert open_bytes(text.encode(encoding), "quest").scenario.name == "Ящик"


def test_letter_case_does_not_matter_in_xml():
    shouted, clean = opened(XML.upper()).scenario, opened(XML).scenario
    assert (shouted.doors, shouted.monsters) == (clean.doors, clean.monsters)
    assert clean.doors and clean.monsters


def test_the_files_name_stands_in_for_a_title():
    assert open_bytes(drawn(STAIRS, name="").encode(), "Old Well.xml").scenario.name == "Old Well"


def test_a_doctype_is_never_fetched(tmp_path):
    rules = tmp_path / "quest.dtd"
    rules.write_text("this would not parse")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        for address in (f"http://127.0.0.1:{listener.getsockname()[1]}/quest.dtd", rules.as_uri()):
            assert opened(f'<!DOCTYPE quest SYSTEM "{address}">\n{XML}').playable
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("entity", ['a "b"', '% a "b"', 'a SYSTEM "quest.ent"'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entity_declarations_are_refused(entity, encoding):
    text = f"<!DOCTYPE quest [\n<!ENTITY {entity}>]>\n{XML}"
    assert refusal(text.encode(encoding)) == "line 2: XML entity declarations are refused"


def test_the_size_limit(tmp_path):
    path = tmp_path / "large.xml"
    path.write_bytes(XML.encode().ljust(MAX_BYTES))
    assert open_path(path).playable
    path.write_bytes(XML.encode().ljust(MAX_BYTES + 1))
    with pytest.raises(BadInput, match="5 MB"):
        open_path(path)


@pytest.mark.parametrize(
    ("data", "place", "cause"),
    [
        (XML[: XML.index("</board>")], "line 6", "cut short"),
        (XML.replace("</board>", ""), "line 9", "mismatched tag"),
        (XML.replace("Schnell", "Axe & bow"), "line 8", "bare &"),
        (XML.replace('left="7"', 'left="seven"'), "line 5", "'seven'"),
        (XML.replace('left="7"', 'left="NaN"'), "line 5", "number"),
        (XML.replace('left="7"', ""), "line 5", "no left"),
        (XML.replace('id="Orc"', ""), "line 5", "no id"),
        (drawn(*[STAIRS] * 2001), "line 2003", "more than 2,000"),
        ("<quest/>", "line 1", "no <board>"),
        ("<roster/>", "line 1", "XML, but not a HeroScribe quest"),
        ("<!DOCTYPE html>\n<p>Not found<br>", "file", "a web page"),
        ("Dear Ann,\nthe quest is attached: 2 + 2 = 4.", "file", "it is plain text."),
        ('name,move,wounds\n"Hob, the Lame",4,12\n', "file", "a table of values (CSV)"),
        ("name;move;wounds\nHob;4;12\n", "file", "a table of values (CSV)"),
        (TOML.replace('"heroquest"', "heroquest"), "line 2", "not valid TOML"),
        ("version: 1\ngame: heroquest", "line 1", "not valid TOML"),
        (TOML.replace("heroquest", "chess"), "game", "unknown game"),
        (TOML.replace("heroquest", "Advanced HeroQuest"), "game", "did you mean 'advanced'"),
        (" \n", "file", "empty"),
        (" " * 1_000_000 + "x", "file", "plain text"),
        ("{\\rtf1 version = 1}", "file", "save it as plain text"),
        ('[{"movement": 4, "Movement": 5}]', "file", "'Movement' is given twice"),
        ('{"name": 1}', "file", "unknown kind"),
        (b"PK\x03\x04", "file", "archive"),
        (b"PK\x03\x04 xl/workbook.xml", "file", "a spreadsheet"),
        (b"\x89PNG\r\n\x1a\n\0\0", "file", "a picture"),
        (b"\x7fELF\0\0", "file", "not a text file"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_broken_file_gets_its_place_and_cause(data, place, cause):
    message = refusal(data)
    assert message.startswith((f"{place}:", f"{place},")) and cause in message


def test_a_missing_file(tmp_path):
    with pytest.raises(BadInput, match="cannot be read"):
        open_path(tmp_path / "gone.xml")


def test_a_quest_with_an_error_opens_but_cannot_be_played():
    assert not opened(TOML.replace("[1, 1]", "[4, 1]")).playable


def test_warnings_on_an_import_give_squares_and_count_the_places_left_out():
    orcs = [icon("Orc", x, y) for x in range(1, 18) for y in (1, 19)]
    text = drawn(STAIRS, *orcs, icon("LetterX", 4, 4), notes=["Wandering monster: Polar Warbear"])
    problems = open_bytes(text.encode(), "quest.xml").problems
    stand_in, villain, lost = (
        next(each for each in problems if word in each.message)
        for word in ("stand-in", "villain", "no hero can walk")
    )
    assert ", the wandering monster: Polar Warbear with Move 7" in stand_in.where
    assert "may be missing" in villain.message and "[3, 3]" in villain.where
    assert lost.where.startswith("the orc at [0, 0]; ") and lost.where.endswith("; and 4 more")


HQB = '[["A // B"], {"title": "A // B /* C */", "wanderingMonster": "orc", "map": {}}]'
WRAPPED = [
    "```json\n{}\n```\n",
    "\xa0{}",
    "// From the forum\n```\n{}\n```\nHave fun!",
    "/* One\nquest */ {} // that is all",
]


@pytest.mark.parametrize("wrapping", WRAPPED)
def test_json_is_read_through_a_fence_and_comments(wrapping):
    wrapped = open_bytes(wrapping.format(HQB).encode(), "a")
    assert wrapped.scenario == open_bytes(HQB.encode(), "a").scenario
    assert wrapped.scenario.name == "A // B /* C */"
    for other in ('{"a": 1}', '["a", "b"]'):
        with pytest.raises(BadInput) as refusal:
            open_bytes(wrapping.format(other).encode(), "a")
        assert "not valid TOML" not in str(refusal.value)


@pytest.mark.parametrize("text", [XML, TOML])
def test_a_quest_is_read_through_a_fence(text):
    assert open_bytes(f"```\n{text}\n```".encode(), "a") == open_bytes(text.encode(), "a")
