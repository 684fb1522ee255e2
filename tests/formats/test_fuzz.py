"""Whatever a file holds, the only thing raised is BadInput."""

import re
from contextlib import suppress
from random import Random

from tests.formats.drawing import STAIRS, dark, drawn, icon, read_soundly
from tests.heroquest.scenario.examples import FULL
from undercroft.core.files.problems import BadInput
from undercroft.formats.bestiary import BESTIARY
from undercroft.formats.maps.icons import TABLE
from undercroft.formats.opening import open_bytes

ROUNDS = 150

IDS = [*TABLE, *BESTIARY, *["Door", "DoorIn", "Stairway", "TreasureChest"] * 4, "Anvil", "Arrow"]
IDS += ["LetterA", "LetterB", "LetterX"] * 4
NOTES = [
    "A  The chest is trapped. It holds 50 gold coins and a shield.",
    "B. The heroes start here. A search for treasure finds 9 gold.",
    "X: When he sees them, he runs.",
    "Wandering monster: 2 Yetis",
    "",
    "A",
]
SPLINTERS = [
    *("", "0", "-1", "26", "1e99", "9" * 5000, "0x" + "f" * 5000, "nan", "true", "1979-05-27"),
    *('""', '"orc"', "[]", "[[]]", "{}", "[1, 2]", "[" * 2000, "\0", "\x7f", "\u2028", "é"),
    *("&", "&bogus;", "&#0;", "&#13;", "<b>", "<![CDATA[", "<!DOCTYPE a SYSTEM 'a'>", '"""', "\\"),
]


def scribble(rng):
    """Crowded into a corner of the board, so that things collide."""
    left, top = rng.choice([(0, 0), (17, 0), (8, 5), (18, 12)])

    def place():
        return left + rng.randint(0, 9), top + rng.randint(0, 8)

    turns = ["downward", "upward", "leftward", "rightward", None]
    icons = [icon(rng.choice(IDS), *place(), rng.choice(turns)) for _ in range(rng.randint(0, 70))]
    rock = [dark(*place(), rng.randint(0, 5), rng.randint(0, 5)) for _ in range(rng.randint(0, 4))]
    return drawn(*icons, *rock, notes=rng.sample(NOTES, 4))


def damaged(rng, text):
    tokens = re.findall(r'\w+|"[\w -]*"|\[\d+, \d+\]|.', text, re.DOTALL)
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(tokens))
        alike = [token for token in tokens if token[:1] == tokens[at][:1]]
        tokens[at] = rng.choice(rng.choice([SPLINTERS, tokens, alike]))
    data = "".join(tokens).encode(rng.choice(["utf-8"] * 5 + ["utf-16"]))
    return data[: rng.randrange(len(data))] if rng.random() < 0.1 else data


def test_any_map_imports_as_a_sound_quest():
    rng = Random(1)
    for _ in range(ROUNDS):
        read_soundly(scribble(rng))


def test_damaged_xml_is_refused_or_playable():
    rng = Random(2)
    text = drawn(STAIRS, dark(9, 9), icon("LetterA", 7, 3), icon("Orc", 7, 2), notes=NOTES)
    playable = []
    for _ in range(ROUNDS * 3):
        with suppress(BadInput):
            playable.append(open_bytes(damaged(rng, text), "quest").playable)
    assert all(playable) and 0 < len(playable) < ROUNDS * 3


def test_damaged_toml_is_refused_or_checked():
    rng = Random(3)
    playable = set()
    for _ in range(ROUNDS * 3):
        with suppress(BadInput):
            playable.add(open_bytes(damaged(rng, FULL), "quest").playable)
    assert playable == {True, False}
