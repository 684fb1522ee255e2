"""Bytes, JSON and HTML that a guess or a lax parser would misread without a word."""

import codecs

import pytest

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import decode
from undercroft.formats import objects, wrapping
from undercroft.formats.prose import without_html

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = ("©®", "Tür ÄÖÜ", "L\u2019épée", "½ £5 €")


@pytest.mark.parametrize(
    "name", [*WESTERN, "Ящик", "洞窟魔王" * 50, "\U0001f480"], ids=lambda name: ascii(name[:4])
)
def test_a_short_text_is_read_in_the_encoding_that_it_was_saved_in(name):
    for text in (f"My {name}\nFen Folk\n- Hob (60pts)", f"My {name}\nFen Folk\n- Hob (60pts)\n"):
        for encoding in UNICODE + ("cp1252",) * (name in WESTERN):
            assert decode(text.encode(encoding)) == text, encoding


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("ISO-8859-1", "utf-8", "Höhle"),
        ("windows-1252", "utf-8", "Ящик"),
        ("ISO-8859-1", "cp1252", "L\u2019épée"),
        ("UTF-16LE", "cp1252", "Höhle"),
        ("UTF-16LE", "cp1252", "Höhlen"),
        ("Shift_JIS", "shift_jis", "洞窟"),
        ("ISO-8859-2", "iso-8859-2", "Łódź"),
        ("rot13", "cp1252", "Höhle"),
    ],
)
def test_a_declaration_counts_only_where_it_can_be_true(declared, saved, name):
    text = f'<?xml version="1.0" encoding="{declared}"?><quest name="{name}"/>'
    assert decode(text.encode(saved)) == text


def test_only_xml_declares_an_encoding():
    text = 'name = "Decoding Greek in the Höhle"'
    assert decode(text.encode("cp1252")) == text
    assert decode(codecs.BOM_UTF8 + text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "data",
    [
        "name = 'A'".encode("utf-16")[:-1],
        "name = '\U0001f480".encode("utf-16")[:-2],
        "name = 'Tür'".encode("cp850"),
        b"name = 'A'\0\0",
    ],
    ids=["cut short", "half a character", "not Windows-1252", "zeros"],
)
def test_what_fits_no_encoding_is_refused(data):
    with pytest.raises(BadInput, match="save it as UTF-8"):
        decode(data)


def parsed(text):
    return objects.parse(wrapping.unwrapped(text))


def test_slips_in_json_are_mended_outside_its_strings_only():
    text = '{"a": "One,\nTrue, ]", "b": \u201chttp://x\u201d /* c */, "c": [True, // d\n],}'
    assert parsed(text) == {"a": "One,\nTrue, ]", "b": "http://x", "c": [True]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"b7": "orc", "b7": "mummy"}', "'b7' is given twice"),
        ('{"a": "C:\\quests"}', "line 1, column 10: not valid JSON"),
        ('{/* one\ntwo */\n"a": 1/* three */2}', "line 3"),
    ],
)
def test_json_that_could_be_misread_is_refused(text, message):
    with pytest.raises(BadInput, match=message):
        parsed(text)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ('<a title="1 > 0">Go</a><o:p></o:p><br/>on', "Go\non"),
        ("If Mind <Body, he flees. <b>Run</b>", "If Mind <Body, he flees. Run"),
        ('<font color="red>Run</font> <a href="x">on</a>', '<font color="red>Run on'),
        ("&lt;b&gt;&nbsp;R&D", "<b> R&D"),
        ("A<!-- <b>B</b> -->C<style>p {}</style><script>D", "AC"),
        ("A<!-- B", "A"),
        ("<![x[ A&#" + "9" * 5000, "<![x[ A"),
    ],
    ids=lambda value: value[:20],
)
def test_html_leaves_its_words(given, words):
    assert without_html(given) == words
