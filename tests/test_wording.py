"""Words that no other test's path goes through are still fit for a translator."""

import re

import pytest

from scripts.messages import SOURCE, extracted

SERVER = SOURCE / "server"
SCRIPTS = [
    path
    for folder in ("table", "panels", "replay", "board", "shared")
    for path in sorted((SERVER / "static" / folder).rglob("*.js"))
]
_COMMENT = re.compile(r"(?s)/\*.*?\*/|//[^\n]*|throw new Error\(`.*?`\)")
_PHRASE = re.compile(r"""(?<![\w"`}])["`]([A-Z][a-z]* [^"`\n]*|[A-Z][a-z]+…)["`]""")


@pytest.fixture(scope="module")
def messages():
    return [each for each in extracted() if each.id]


def ids_of(message):
    return message.id if message.pluralizable else (message.id,)


def test_every_phrase_in_the_tables_scripts_is_a_message(messages):
    ids = {each for message in messages for each in ids_of(message)}
    texts = (_COMMENT.sub("", path.read_text("utf-8")) for path in SCRIPTS)
    phrases = {phrase for text in texts for phrase in _PHRASE.findall(text)}
    assert len(phrases) > 100 and phrases - ids == set()


def test_a_message_has_only_plain_placeholders_and_no_loose_ends(messages):
    ids = [each for message in messages for each in ids_of(message)]
    assert [each for each in ids if re.search(r"[{}]", re.sub(r"\{\w+\}", "", each))] == []
    assert [each for each in ids if each != each.strip()] == []
