"""What packs' abilities do at the table."""

import pytest

from tests.heroquest.position import begin, position, quest
from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue

HEAD = 'kind = "pack"\nformat = 1\ngame = "heroquest"\nid = "p"\nname = "Test"\n'
BEAST = {"kind": "p:beast", "name": "Beast"}
STAIRS = [{"kind": "stairs", "at": (1, 1)}]


def pack(text):
    return {"sources": [{"texts": [("p.toml", HEAD + text)]}]}


def with_beast(drawing, ability, stats="body = 3", **more):
    text = f"[monsters.beast]\n{stats}\n[monsters.beast.abilities.it]\n{ability}"
    return position(drawing, X=BEAST, **pack(text), **more)


def with_skill(drawing, ability, more=""):
    text = '[heroes.b]\nreplaces = "barbarian"\nlike = "barbarian"\n[heroes.b.abilities.it]\n'
    return position(drawing, **pack(text + ability + more))


def with_item(drawing, ability, keys=""):
    text = f'[items.it]\nname = "It"\n{keys}\n[items.it.abilities.power]\n{ability}'
    return position(drawing, **pack(text)).equip("barbarian", "p:it")


DESIGN = """
[spells.barnacle-hide]
name = "Barnacle Hide"
target = { side = "friend", within = "sight" }
effects = [{ do = "modify", stat = "defend", by = 1, until = "wounded" }]

[monsters.mud-lurker.abilities.drag-under]
when = "wounds"
if = [{ roll = 6, above = 4 }]
effects = [{ do = "status", id = "held", on = "target" }]
"""


def mire(drawing, **more):
    text = DESIGN + '[heroes.elf]\nreplaces = "elf"\nlike = "elf"\nspells = ["barnacle-hide"]'
    return position(drawing, X={"kind": "p:mud-lurker"}, **pack(text), **more)


@pytest.mark.rule("HQ-PACK-4")
def test_a_change_to_a_number_lasts_as_long_as_it_says():
    game = mire("Eo").cast("p:barnacle-hide", "elf").turn("master")
    game.attack("elf", "KKK WWK", by="orc")
    assert (game["elf"].body, game["elf"].lastings) == (5, ())


@pytest.mark.rule("HQ-PACK-2", "HQ-PACK-4")
@pytest.mark.parametrize(
    ("dice", "held"), [("KK WK 5", True), ("KK WK 4", False), ("KK WW", False)]
)
def test_a_wound_may_hold_a_hero_for_one_turn(dice, held):
    game = mire("XB.", turn="master").attack("barbarian", dice, by="p:mud-lurker").end()
    assert game.refusal(do.RollMove()) == ("HQ-PACK-4" if held else None)
    assert game.refusal(do.Attack("p:mud-lurker", weapon="broadsword")) is None
    assert game.turn("barbarian").refusal(do.RollMove()) is None


@pytest.mark.rule("HQ-PACK-1")
def test_a_power_takes_the_action_and_has_so_many_uses():
    game = with_skill(
        "Bc", 'uses = 2\ntarget = { side = "foe" }\neffects = [{ do = "damage", amount = 1 }]'
    )
    power = do.Cast("barbarian/it", "chaos-warrior")
    assert game.do(power).refusal(power) == "HQ-TURN-6"
    assert game.turn("barbarian").do(power).turn("barbarian").refusal(power) == "HQ-PACK-1"
    assert game["chaos-warrior"].body == 1


@pytest.mark.rule("HQ-PACK-1")
def test_a_free_power_works_once_a_turn_and_leaves_the_action():
    game = with_item("Bc", 'cost = "free"\neffects = [{ do = "heal", amount = 1 }]').hurt(
        "barbarian", 2
    )
    assert game.do(do.Use("p:it")).refusal(do.Use("p:it")) == "HQ-PACK-1"
    assert (
        game.attack("chaos-warrior", "WWW").turn("barbarian").do(do.Use("p:it"))["barbarian"].body
        == 4
    )


@pytest.mark.rule("HQ-PACK-2")
def test_a_weapons_ability_needs_that_weapon():
    drain = 'when = "wounds"\neffects = [{ do = "heal", amount = 1, on = "self" }]'
    game = with_item("Bc", drain, "attack = 1").hurt("barbarian", 2)
    assert game.attack("chaos-warrior", "KWW KKKK")["barbarian"].body == 2
    assert (
        game.turn("barbarian").attack("chaos-warrior", "K KKKK", weapon="p:it")["barbarian"].body
        == 3
    )


@pytest.mark.rule("HQ-PACK-2")
def test_what_would_do_nothing_is_not_set_off():
    game = with_beast("BX", 'when = "turn-start"\neffects = [{ do = "heal", amount = 1 }]')
    assert not game.end().told(ev.PowerUsed)
    assert game.end().hurt("Beast", 1).end().told(ev.PowerUsed) and game["Beast"].body == 2


@pytest.mark.rule("HQ-PACK-2")
def test_abilities_set_each_other_off_only_so_deep():
    game = with_beast(
        "BX", 'when = "wounded"\neffects = [{ do = "damage", amount = 1 }]', "body = 99"
    )
    assert game.attack("Beast", "KWW KK")["Beast"].body == 92


def test_a_monster_may_take_its_slayer_with_it():
    burst = 'when = "dies"\ntarget = { side = "any", within = "adjacent", all = true }\n'
    game = with_beast("BXg.g", burst + 'effects = [{ do = "damage", amount = 2 }]', "body = 1")
    game.hurt("barbarian", 2).attack("Beast", "KWW KK")
    assert [game.is_dead(name) for name in ("barbarian", "goblin", "goblin 2")] == [
        True,
        True,
        False,
    ]
    assert game.known.outcome.reason == "dead"


@pytest.mark.rule("HQ-PACK-3")
def test_a_hero_aims_a_line_at_a_figure_in_it():
    bolt = 'target = { side = "foe", within = "line" }\neffects = [{ do = "damage", amount = 1 }]'
    game = with_skill("BDg.g .....  ...o.", bolt)
    assert game.refusal(do.Cast("barbarian/it", "orc")) == "HQ-PACK-3"
    game.cast("barbarian/it", "goblin")
    assert (game["dwarf"].body, [each.kind for each in game.known.monsters]) == (7, ["orc"])


@pytest.mark.rule("HQ-PACK-3")
def test_all_in_reach_leaves_out_the_user_unless_it_is_for_friends():
    effects = '\neffects = [{ do = "status", id = "rock-skin" }]'
    for side, expected in (("any", [False, True, True]), ("friend", [True, True, False])):
        game = with_skill("BDo ...", f'target = {{ side = "{side}", within = "room" }}{effects}')
        game.cast("barbarian/it")
        assert [bool(game.statuses(name)) for name in ("barbarian", "dwarf", "orc")] == expected


@pytest.mark.rule("HQ-PACK-4")
def test_a_quest_in_which_nobody_can_ever_play_fails():
    game = with_skill("B.", 'effects = [{ do = "grant", trait = "helpless" }]').cast("barbarian/it")
    assert game.known.outcome.reason == "failed"


HIRING = """
[heroes.b]
replaces = "barbarian"
like = "barbarian"
gold = 100
[hirelings.porter]
name = "Porter"
price = 40
[hirelings.captain]
name = "Captain"
price = 101
"""


@pytest.mark.rule("HQ-PACK-5", "HQ-X-9")
def test_a_new_hero_with_gold_hires_one_follower_who_plays_after_him():
    game = begin(quest(pieces=STAIRS, **pack(HIRING)), "BD")
    assert game.refusal(do.Hire("p:captain")) == "HQ-X-9"
    assert game.do(do.Hire("p:porter")).refusal(do.Hire("p:porter")) == "HQ-X-9"
    game.do(do.Ready()).do(do.Ready()).end()
    assert (game.known.hero_playing.name, game.known.hero_playing.seat) == ("Porter", "barbarian")
    kits = campaign.read(game.known.catalogue, campaign.carry(game.state)).heroes
    assert {kind: kit.gold for kind, kit in kits.items()} == {"barbarian": 60, "dwarf": 0}


@pytest.mark.rule("HQ-PACK-6")
def test_a_packs_spells_and_hero_join_the_draft():
    text = DESIGN + '[heroes.seer]\nname = "Seer"\ngroups = ["air", "fire"]'
    game = begin(quest(pieces=STAIRS, **pack(text)), ["elf", "wizard", "p:seer"])
    assert game.known.drafting == ["wizard", "p:seer", "elf", "wizard", "p:seer"]
    assert game.do(do.Draft("p"))["wizard"].spells == ["p:barnacle-hide"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[spells.x]\nname = "X"\neffects = [{ do = "damage" }]', "spells, x: damage needs either"),
        (
            '[spells.x]\nname = "X"\neffects = [{ do = "heal", amount = 1, on = "all" }]',
            "on is one of",
        ),
        (
            '[spells.x]\nname = "X"\neffects = [{ do = "status", id = "aslep" }]',
            "did you mean 'asleep'",
        ),
        ('[items.x]\nname = "X"\npotion = true', "items, x: a potion needs"),
        ('[items.x]\nname = "X"\nonly_for = "maage"', "no hero has that tag"),
        ('[items.x]\nname = "X"\ngoal = true', "not for a pack to set"),
        ('[statuses.x]\nname = "X"\ngained = "{who.id} falls."', "statuses, x, gained"),
        (
            '[monsters.x.abilities.a]\nwhen = "healed"\neffects = [{ do = "heal", amount = 1 }]',
            "endless loop",
        ),
    ],
)
def test_a_faulty_pack_is_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        Catalogue.of([Source((("p.toml", HEAD + text),))])
