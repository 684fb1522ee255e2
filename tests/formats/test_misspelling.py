"""A slip in any key or word of our own files is answered with the word that was meant."""

import re

import pytest
import tomli_w
from msgspec import inspect as types

from tests.advanced import base as advanced
from tests.advanced.base import TABLES
from undercroft.core.files.problems import BadInput
from undercroft.core.files.reading import UNWRITTEN
from undercroft.core.files.text import nearest, slug
from undercroft.formats.opening import open_bytes
from undercroft.formats.printed import BASE
from undercroft.games.advanced.options import OPTIONS as ADVANCED_OPTIONS
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.heroquest.options import OPTIONS
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.version1 import quest as version1
from undercroft.games.warcry.catalogue import Catalogue as Warcry
from undercroft.games.warcry.scenario.schema import Scenario as Battlefield
from undercroft.games.warcry.version1.warbands import File as FirstWarband
from undercroft.games.warcry.warband.schema import Warband

HEADS = {
    Quest: {"game": "heroquest", "version": 2},
    version1._Quest: {"game": "heroquest"},
    Scenario: {"game": "advanced"},
    Battlefield: {"game": "warcry"},
    FirstWarband: {"game": "warcry", "kind": "warband", "fighters": []},
    Warband: {"version": 2, "game": "warcry", "kind": "warband", "fighters": []},
}


def slips(word):
    """Two letters swapped, one left out and one doubled, in the middle; the first is the usual."""
    n = len(word) // 2
    made = [word[: n - 1] + word[n] + word[n - 1] + word[n + 1 :]] if n else []
    return [*made, word[:n] + word[n + 1 :], word[: n + 1] + word[n:]]


def could_be(slip, word):
    """Whether it is as near to this word as to the one that it was made from."""
    shorter, longer = sorted((slip, word), key=len)
    dropped = [longer[:n] + longer[n + 1 :] for n in range(len(longer))]
    return shorter in dropped or sorted(slip) == sorted(word)


def complaint(text):
    try:
        return " ".join(each.message for each in open_bytes(text.encode(), "").problems)
    except BadInput as error:
        return error.problem.message


def misses(words, spoilt, each_word=3):
    """The slips that are not put right. `spoilt` gives the file, from a word and its slip."""
    for word in words:
        wrong = [it for it in slips(word) if it not in ("", *words) and slug(it) != slug(word)]
        for slip in wrong[:each_word]:
            said = complaint(spoilt(word, slip))
            meant = re.search("did you mean '(.*?)'", said)
            is_barred = "a monster has no 'serves'" in said  # in a scenario, however it is spelt
            if not (is_barred or (meant and meant[1] in words and could_be(slip, meant[1]))):
                yield f"{slip} for {word}: {said}"


def written_fields(kind):
    return [field for field in kind.fields if field.name != UNWRITTEN]


def tagged(put, tag):
    return lambda table: put(tag | table)


def places(kind, put, seen):
    """Each table and set of words, by every key that leads to it, and how to put one in a file."""
    match kind:
        case types.UnionType():
            for each in kind.types:
                yield from places(each, put, seen)
        case types.VarTupleType():
            yield from places(kind.item_type, lambda value: put([value]), seen)
        case types.DictType():
            yield from places(kind.value_type, lambda value: put({"own": value}), seen)
        case types.LiteralType():
            yield kind, put
        case types.StructType():
            if kind.tag_field:
                put = tagged(put, {kind.tag_field: kind.tag})
            yield kind, put
            for field in written_fields(kind) if kind.cls not in seen else ():
                seen.add(kind.cls)
                key = field.encode_name
                yield from places(field.type, lambda value, key=key: put({key: value}), seen)


@pytest.mark.parametrize(
    "schema", HEADS, ids=["quest", "quest of version 1", "advanced", "map", "warband 1", "warband"]
)
def test_every_key_and_fixed_word_at_every_depth(schema):
    head, missed, tried = {"version": 1, "name": "A"} | HEADS[schema], [], set()

    def written(table, without=""):
        return tomli_w.dumps({key: it for key, it in head.items() if key != without} | table)

    for kind, put in places(types.type_info(schema), lambda table: table, set()):
        if isinstance(kind, types.LiteralType):
            words = [each for each in kind.values if isinstance(each, str)]
            missed += misses(words, lambda _, slip, put=put: written(put(slip)))
        else:
            words = [field.encode_name for field in written_fields(kind)]

            def spoilt(key, slip, put=put, is_top=kind.cls is schema):
                return written(put({slip: head.get(key, 1)}), without=key * is_top)

            missed += misses(words, spoilt, 1 if (*words,) in tried else 3)
        tried.add((*words,))
    assert missed == []
    assert len(tried) >= 3


MONSTER = 'monsters = [{ kind = "orc", at = [7, 1], %s }]'
STEP = 'triggers = [{ when = "start", then = [{ %s }] }]'
PROFILE = "monsters.imp = { ws=5, bs=5, s=5, t=5, sp=5, br=5, int=5, w=2, dice=2, %s }"
ARTIFACTS = [item.id for item in BASE.items.values() if item.artifact]
GOODS = [item for item in advanced.ITEMS if item != advanced.PRIZE and "-of-" not in item]


@pytest.mark.parametrize(
    ("game", "line", "words"),
    [
        ("heroquest", 'monsters = [{ kind = "?", at = [7, 1] }]', BASE.monsters),
        ("heroquest", 'breeds = [{ id = "imp", kind = "?" }]', BASE.monsters),
        ("heroquest", 'wandering = "?"', BASE.monsters),
        ("heroquest", 'pieces = [{ kind = "?", at = [1, 1] }]', BASE.furniture),
        ("heroquest", 'treasure = [{ area = [7, 1], items = ["?"] }]', BASE.items),
        ("heroquest", 'things = [{ id = "x", name = "X", like = "?" }]', ["dagger"]),
        ("heroquest", 'doors = [{ a = [4, 2], b = [5, 2], key = "?" }]', ["dagger"]),
        ("heroquest", 'needs = ["?"]', ARTIFACTS),
        ("heroquest", 'options = ["?"]', [each.name for each in OPTIONS]),
        ("heroquest", MONSTER % 'spells = ["?"]', BASE.chaos_spells),
        ("heroquest", MONSTER % 'harmed_by = ["?"]', BASE.spells),
        ("heroquest", STEP % 'give = "?"', ["dagger"]),
        ("heroquest", STEP % 'heal = 1, who = "?"', ["party", "room", *BASE.heroes]),
        ("heroquest", STEP % 'heal = 1, if = [{ hero = "?" }]', BASE.heroes),
        ("advanced", 'options = ["?"]', [each.name for each in ADVANCED_OPTIONS]),
        ("advanced", 'characters = ["?"]', advanced.MONSTERS),
        ("advanced", 'supplies = "2 ?"', GOODS),
        ("advanced", 'henchmen = "?"', ["man-at-arms", "sergeant"]),
        ("advanced", 'tables.?.1-12 = "nothing"', TABLES),
        ("advanced", 'tables.lair.1-12 = "2 ?"', advanced.MONSTERS),
        ("advanced", 'tables.room-type.1-12 = "?"', {*TABLES["room-type"].rows.values()}),
        ("advanced", PROFILE % 'spells = ["?"]', advanced.SPELLS),
        ("advanced", PROFILE % 'items = ["?"]', ["ruby"]),
        ("warcry", 'warband = "?"\n[terrain]', Warcry.of().factions),
        ("warcry", 'victory = "?"\n[terrain]', Warcry.of().victories),
        ("warcry", 'twist = "?"\n[terrain]', Warcry.of().twists),
        (
            "warcry",
            'terrain.features = [{ kind = "?", area = [9, 9, 11, 10] }]',
            Warcry.of().features,
        ),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_every_kind_item_spell_and_option(game, line, words):
    text = f'version = 1\ngame = "{game}"\nname = "A"\n{line}'
    assert words
    assert [*misses(words, lambda _, slip: text.replace("?", slip), 1)] == []


QUEST = 'game = "heroquest"\n'
FLAGS = QUEST + STEP % 'set = "door1" }, { set = "?", if = [{ flag = "door1" }]'
BAND = 'game = "warcry"\nkind = "warband"\nfaction = "F"\nfighters = []\n'
ABILITY = BAND + 'abilities.a = { name = "A", cost = "double", effects = [], %s = ["?"] }'


@pytest.mark.parametrize(
    ("lines", "slip", "meant", "own"),
    [
        (QUEST + 'next = "?"', "eel-rum", "eel-run", "the-mill-run"),
        (FLAGS, "dor1", "door1", "door2"),
        (BAND + 'alliance = "?"', "detah", "death", "dwarfs"),
        (ABILITY % "any_of", "mounnt", "mount", "mystic"),
        (ABILITY % "none_of", "heor", "hero", "herald"),
    ],
    ids=["next", "flag", "alliance", "any_of", "none_of"],
)
def test_where_any_word_is_allowed_only_a_near_miss_is_queried(lines, slip, meant, own):
    def said(word):
        text = f'version = 1\nname = "A"\n{lines}'.replace("?", word)
        return " ".join(
            each.where + each.message for each in open_bytes(text.encode(), "").problems
        )

    assert f"did you mean '{meant}'" in said(slip)
    assert "did you mean" not in said(own) + said(meant)


def test_the_nearest_of_thousands():
    known = [*(f"lever-{n}" for n in range(3000)), "lever-pulled"]
    assert nearest("lever-puled", known) == "lever-pulled"
