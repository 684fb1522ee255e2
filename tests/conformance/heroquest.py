"""Three built-in quests, one with every item, spell and option, one of triggers, and a pack's."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from tests.conformance.cases import Case, with_random_pack
from tests.heroquest.floor.test_checks import FLATS
from tests.heroquest.menagerie import menagerie
from tests.heroquest.position import BASE
from undercroft.core.content.pack import Source
from undercroft.core.engine.game import Setup
from undercroft.core.screen.message import say
from undercroft.formats import built_in
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.options import OPTIONS, PRESETS
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario.schema import Captive, Door, Monster, Trap

TRICKS = Path(__file__).parents[1] / "heroquest" / "tricks.toml"
FOLDER = Path(__file__).parents[1] / "packs" / "fenland"
FENLAND = Source.of_folder(FOLDER)
TRANSLATABLE = True
ALL_SEEING = ("master",)
SEATS = {chair.seat: "standard" for chair in RULESET.chairs}


def cases():
    quests = RULESET.scenarios.built_in()
    for name in ("drowned-bell", "salt-works", "twelfth-tide"):
        quest = quests[name]
        yield Case("heroquest", name, quest, Setup(SEATS), disguise=_disguised(quest))
    crowded, party = _crowded(quests["drowned-bell"]), _rich_party()
    for name, options in {
        "crowded": (),
        "crowded-published": PRESETS[say("Published rulebook")],
        "crowded-every-option": tuple(option.name for option in OPTIONS),
    }.items():
        yield Case("heroquest", name, crowded, Setup(SEATS, options, {"spells": "draft"}, party))
    tricks = RULESET.scenarios.read(TRICKS.read_text("utf-8"))
    yield Case("heroquest", "tricks", tricks, Setup(SEATS), 130, _other_tricks(tricks))
    yield Case("heroquest", "flats", FLATS, Setup(SEATS))
    yield Case("heroquest", "menagerie", menagerie(), Setup(SEATS))
    ebb = built_in.find("ebb:pickling-house").scenario
    yield Case(
        "heroquest", "ebb", ebb, Setup(dict.fromkeys([*ebb.party, "master"], "standard")), 200
    )
    by_lot = with_random_pack(RULESET, quests["drowned-bell"], 1)
    yield Case("heroquest", "random-pack", by_lot, Setup(SEATS), 150)
    yield Case("heroquest", "fenland", weir(), Setup(SEATS | {"fenland:reed-warden": "standard"}))


def weir(*sources, **changes):
    quest = RULESET.scenarios.read((FOLDER / "scenarios" / "sunken-weir.toml").read_text("utf-8"))
    return replace(quest, sources=(FENLAND, *sources), **changes)


def _other_tricks(quest):
    """The bane, the further board and what is counted all differ."""
    start, _, *others = quest.triggers
    return replace(
        quest,
        monsters=(replace(quest.monsters[0], harmed_by=("spells",)),),
        triggers=(start, *others),
        boards=(replace(quest.boards[0], monsters=(), triggers=()),),
    )


def _disguised(quest):
    """The last monster, trap and treasure differ, and the file's lists run backwards."""
    *others, last = quest.monsters
    other = replace(last, kind="mummy", spells=("tempest",), escape=None, body=9, gold=1)
    return replace(
        quest,
        monsters=(other, *reversed(others)),
        doors=quest.doors[::-1],
        pieces=quest.pieces[::-1],
        traps=quest.traps[-2::-1],
        treasure=(*quest.treasure[:-1], replace(quest.treasure[-1], gold=1)),
        reward=1,
        ending="Another ending.",
    )


def _crowded(quest):
    spells = tuple(BASE.chaos_spells)
    casters = [
        Monster(kind="orc", name=f"Shaman {n}", at=at, body=5, spells=spells[n::2], escape=escape)
        for n, (at, escape) in enumerate([((1, 9), (11, 13)), ((6, 9), (4, 9))])
    ]
    traps = [
        Trap(kind="pit", at=(3, 10)),
        Trap(kind="spear", at=(4, 11)),
        Trap(kind="falling-block", at=(4, 12)),
        Trap(kind="pit", at=(4, 9)),
    ]
    return replace(
        quest,
        monsters=(*quest.monsters, *casters, Monster(kind="skeleton", at=(8, 9))),
        traps=(*quest.traps, *traps),
        doors=(*quest.doors, Door(a=(4, 10), b=(4, 9), open=True)),
        captives=(Captive(name="Odo", at=(1, 10)),),
    )


def _rich_party():
    items = [*map(ItemRef, BASE.items)]
    kits = {
        kind: campaign.Kit(
            300, [*map(ItemRef, BASE.heroes[kind].items), *items[n :: len(BASE.heroes)]]
        )
        for n, kind in enumerate(BASE.heroes)
    }
    kits["wizard"].items.extend([ItemRef("wand-of-magic"), ItemRef("spell-ring")])
    return msgspec.json.encode(campaign.Party(campaign.VERSION, kits)).decode()
