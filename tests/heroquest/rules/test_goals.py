"""Goals, captives, notes, and the end of a quest."""

import copy

import pytest

from tests.heroquest.position import begin, caster, door, position, quest, squares
from undercroft.core.engine.game import Outcome
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import (
    Abandon,
    Attack,
    Cast,
    Concede,
    Disarm,
    Drink,
    EndTurn,
    Free,
    Leave,
    Move,
    Open,
    PickUp,
    SearchDoors,
    SearchTraps,
    SearchTreasure,
    Use,
)

rule = pytest.mark.rule
A, B = (4, 1), (5, 1)
VICTORY, UNMET = Outcome("heroes", "goal"), Outcome("master", "unmet")
GRASK = {"kind": "orc", "name": "Grask"}
SLAY = {"goals": [{"kind": "slay", "target": "Grask"}], "X": GRASK}


def statuses(game):
    return [goal.status for goal in game.known.goals]


def read(game):
    return [event.text for event in game.told(ev.Told)]


def bearing(drawing, hero="barbarian", like="", **more):
    """He has found the thing that is to be brought back."""
    game = position(
        drawing,
        things=[{"id": "relic", "name": "the relic", "like": like}],
        goals=[{"kind": "fetch", "target": "relic"}],
        treasure=[{"area": (10, 7), "items": ["relic"]}],
        turn=hero,
        **more,
    )
    return game.do(SearchTreasure("K"))


@rule("HQ-END-4", "HQ-END-9", "HQ-QUEST-1")
def test_slaying_the_named_monster_and_leaving_wins_though_others_live():
    game = position("oBXg", reward=50, ending="Well done.", **SLAY).attack("orc", "KKK WW")
    assert statuses(game) == ["open"]
    game.turn("barbarian").attack("Grask", "KKK WW")
    assert (statuses(game), game.known.outcome) == (["met"], None)
    game.do(Leave())
    assert (game.known.outcome, game["barbarian"].gold, read(game)) == (VICTORY, 50, ["Well done."])
    assert game.refusal(EndTurn(), "barbarian") == "HQ-END-9"


@rule("HQ-END-4", "HQ-END-9")
def test_leaving_early_ends_the_quest_unrewarded():
    game = position("BX", reward=50, **SLAY).do(Leave())
    assert (game.known.outcome, game["barbarian"].gold, game.known.wins) == (UNMET, 0, [])


@rule("HQ-END-9")
def test_every_goal_must_be_met():
    game = position("BX", X=GRASK, goals=[{"kind": "escape"}, *SLAY["goals"]]).do(Leave())
    assert (statuses(game), game.known.outcome) == (["met", "open"], UNMET)


@rule("HQ-END-4", "HQ-END-9")
def test_if_all_die_it_is_a_defeat_even_with_the_goal_met():
    game = position("pBX", **SLAY).hurt("barbarian", 1).attack("Grask", "KKK WW")
    assert game.roll("11").move((0, 0)).known.outcome == Outcome("master", "dead")


@rule("HQ-END-5", "HQ-END-9")
def test_the_quest_lasts_while_a_hero_is_in_it_and_the_living_share_the_reward():
    game = position("BDEWp", reward=101).hurt("wizard", 1).do(Leave()).do(Leave()).do(Leave())
    assert game.known.outcome is None
    assert game.end().known.playing == "wizard"
    game.roll("11").move((4, 0), answers=["no"])
    assert game.known.outcome == VICTORY
    assert [hero.gold for hero in game.known.heroes] == [34, 34, 33, 0]


@rule("HQ-END-5", "HQ-QUEST-1")
def test_a_hero_escapes_only_by_the_way_out():
    game = position("B", exit=[(2, 0)])
    assert game.refusal(Leave()) == "HQ-END-5"
    assert game.roll("11").move((2, 0)).do(Leave()).known.outcome == VICTORY


@rule("HQ-END-8")
def test_only_a_hero_who_is_cut_off_may_be_given_up():
    stairs = {"starts": [{"squares": [(1, 0), (2, 0)]}], "doors": [door((1, 0), (1, 1))]}
    assert position("B", (1, 1), **stairs).refusal(Abandon()) == "HQ-END-8"
    assert position("B", exit=[(20, 15)]).refusal(Abandon()) == "HQ-END-8"
    game = position("#..Bb.E#", **stairs).equip("barbarian", "potion-of-healing")
    assert game.refusal(Abandon()) == "HQ-END-8"
    game.roll("11").move((4, 0), "WWW", [(5, 0)]).turn("barbarian").do(Abandon())
    assert (game.is_dead("barbarian"), game.known.piles) == (True, [])


@rule("HQ-END-8")
def test_a_door_that_would_not_open_is_no_way_home():
    barred = door((1, 0), (1, 1), locked=True)
    game = position("B", (1, 1), starts=[{"squares": [(1, 0)]}], doors=[barred])
    assert game.refusal(Abandon()) == "HQ-END-8"
    assert game.do(Open((1, 0), (1, 1))).do(Abandon()).is_dead("barbarian")


@rule("HQ-END-8")
@pytest.mark.parametrize(("seat", "winner"), [("elf", "master"), ("master", "heroes")])
def test_either_side_may_concede_at_any_time(seat, winner):
    game = position("BEo").do(Concede(), seat=seat)
    assert (game.known.outcome, game.items("elf")) == (Outcome(winner, "conceded"), ["shortsword"])


@rule("HQ-QUEST-1")
def test_all_goals_must_be_met():
    goals = [{"kind": "slay", "target": "Grask"}, {"kind": "reach", "at": (9, 0)}]
    game = position("BX", X=GRASK, goals=goals).attack("Grask", "KKK WW").do(Leave())
    assert game.known.outcome == UNMET


@rule("HQ-QUEST-1")
@pytest.mark.parametrize(("place", "reached"), [({"at": (6, 1)}, (6, 1)), ({"area": (8, 3)}, B)])
def test_a_place_is_reached_by_stepping_into_it(place, reached):
    game = position("B", A, doors=[door(A, B)], goals=[{"kind": "reach", **place}])
    assert statuses(game.do(Open(A, B))) == ["open"]
    game.roll("33").move((7, 1))
    assert (statuses(game), game.where("barbarian")) == (["met"], reached)


@rule("HQ-QUEST-1", "HQ-END-9")
def test_a_thing_to_be_fetched_must_leave_with_a_hero():
    assert bearing("B .").do(Leave()).known.outcome == VICTORY
    game = bearing("BE p.").hurt("barbarian", 1).roll("11").move((10, 8))
    assert statuses(game) == ["open"]
    assert game.do(Leave()).known.outcome == UNMET


@rule("HQ-QUEST-1")
def test_it_drops_where_its_bearer_dies_alone():
    game = bearing("EBp ...", at=(9, 7)).hurt("barbarian", 1).roll("11").move((11, 7))
    assert [[item.id for item in pile.items] for pile in game.known.piles] == [["relic"]]


@rule("HQ-QUEST-1")
def test_lost_in_rock_it_fails_the_goal():
    game = bearing("BE% ...", "elf").turn("elf").cast("pass-through-rock", "elf")
    assert statuses(game.roll("11").move((12, 7)).end()) == ["failed"]


@rule("HQ-QUEST-1")
@pytest.mark.parametrize(
    ("like", "use"),
    [
        ("potion-of-strength", Drink("relic")),
        ("dagger", Attack("Vex", weapon="relic", thrown=True)),
        ("ring-of-return", Use("relic")),
        ("helmet", Cast("rust", "barbarian", "Vex", item="relic")),
    ],
)
def test_it_cannot_be_used_up(like, use):
    doors = [door((9, 7), (10, 7), open=True)]
    game = bearing("XB", like=like, at=(9, 7), doors=doors, X=caster("rust"))
    game.turn("master" if isinstance(use, Cast) else "barbarian")
    assert game.refusal(use) in ("HQ-END-9", "HQ-CHAOS-8")


@rule("HQ-QUEST-1")
def test_a_hero_s_own_like_item_is_not_the_one_to_be_fetched():
    sword = {"area": (10, 7), "items": ["shortsword"]}
    game = position("DE% ...", goals=[{"kind": "fetch", "target": "shortsword"}], treasure=[sword])
    assert statuses(game) == ["open"]
    game.end().cast("pass-through-rock", "elf").roll("11").move((12, 7)).end()
    assert statuses(game) == ["open"]
    assert statuses(game.do(SearchTreasure("K"))) == ["met"]


@rule("HQ-QUEST-1")
def test_clearing_counts_the_monsters_that_can_be_walked_to():
    monsters = [{"kind": "fimir", "at": (20, 15)}]
    doors = [door(A, B, secret=True)]
    game = position("gBo", (3, 1), goals=[{"kind": "clear"}], monsters=monsters, doors=doors)
    assert statuses(game.attack("goblin", "KKK W")) == ["open"]
    game.end().do(SearchDoors()).do(Open(A, B)).turn("barbarian")
    assert statuses(game.attack("orc", "KKK WW")) == ["met"]


@rule("HQ-QUEST-1")
def test_exploring_counts_the_rooms_that_can_be_walked_to():
    explore = {"goals": [{"kind": "explore"}], "doors": [door(A, B, secret=True)]}
    game = position("B", A, **explore).do(SearchDoors())
    assert statuses(game) == ["open"]
    assert statuses(game.do(Open(A, B))) == ["met"]


@rule("HQ-QUEST-1")
def test_what_a_fallen_block_seals_off_no_longer_counts():
    game = position("Bb", (3, 1), goals=[{"kind": "explore"}], doors=[door(A, B)])
    assert statuses(game) == ["open"]
    assert statuses(game.roll("11").move(A, "WWW", [(3, 1)])) == ["met"]


@rule("HQ-QUEST-1")
def test_nor_does_what_lies_round_an_exit_that_cannot_be_walked_to():
    doors = [door(A, B), door((21, 15), (20, 15))]
    game = position("B", A, goals=[{"kind": "explore"}], doors=doors, exit=[A, (22, 15)])
    assert game.do(Open(A, B)).do(Leave()).known.outcome == VICTORY


@rule("HQ-QUEST-1")
def test_walking_out_or_standing_in_rock_explores_nothing():
    explore = {"goals": [{"kind": "explore"}], "doors": [door(A, B)]}
    assert position("B", A, **explore).do(Leave()).known.outcome == UNMET
    game = position("%E", (3, 1), **explore).cast("pass-through-rock", "elf").roll("33")
    assert statuses(game.move((3, 1))) == ["open"]


@rule("HQ-QUEST-1")
def test_nor_does_walling_oneself_in_or_dying():
    explore = {"goals": [{"kind": "explore"}], "doors": [door((1, 0), (1, 1))]}
    game = position("#.Bb.#", **explore).roll("11").move((3, 0), "WWW", [(4, 0)])
    assert statuses(game) == ["open"]
    game = position("#.Bp", **explore).hurt("barbarian", 1).roll("11").move((3, 0))
    assert statuses(game) == ["open"]


@rule("HQ-QUEST-2")
def test_the_players_choose_what_the_quest_leaves_open():
    starts = [{"squares": [(1, 1)]}, {"squares": [(5, 1)]}]
    monsters = [{"kind": "goblin", "at": (8, 3)}, {"kind": "fimir", "at": (8, 2)}]
    doors = [{"a": (2, 3), "b": (2, 4)}]
    unsettled = quest(goals=[], starts=starts, monsters=monsters, doors=doors)
    game = begin(unsettled, "B")
    assert (game.where("barbarian"), game.known.goals[0].kind) == ((1, 1), "explore")
    game = begin(unsettled, "B", start="2", goal="slay")
    assert (game.where("barbarian"), game.known.goals[0].target) == ((5, 1), game["fimir"].name)
    with pytest.raises(BadInput, match="from that start it cannot be met"):
        begin(unsettled, "B", start="1", goal="slay")


@rule("HQ-QUEST-3")
def test_a_prisoner_blocks_his_square_and_cannot_be_harmed():
    game = position("B.PX", X=caster("lightning-bolt")).roll("66")
    assert game.refusal(Move((2, 0))) is not None
    assert game.refusal(Free("Pip")) == "HQ-QUEST-3"
    assert game.end().refusal(Attack("Pip", "Vex")) == "HQ-MON-1"
    game.cast("lightning-bolt", by="Vex", direction="west")
    assert (game["barbarian"].body, game["Pip"].body) == (6, 2)


@rule("HQ-QUEST-3", "HQ-QUEST-1", "HQ-END-5")
def test_once_freed_he_follows_his_rescuer_and_is_rescued_when_he_leaves():
    game = position("EPB", goals=[{"kind": "rescue", "target": "Pip"}], reward=10).do(Free("Pip"))
    assert game.refusal(SearchTraps()) is None
    game.do(Leave())
    assert (game.known.playing, game["Pip"].seat) == (game["Pip"].id, "barbarian")
    assert game.refusal(SearchTraps()) == game.refusal(Attack("elf")) == "HQ-QUEST-3"
    game.roll("11").move((2, 0)).end().do(Leave())
    assert (statuses(game), game.known.outcome) == (["open"], None)
    assert game.do(Leave()).known.outcome == VICTORY
    assert [hero.gold for hero in game.known.heroes] == [5, 0, 5]


@rule("HQ-QUEST-3", "HQ-QUEST-1")
def test_he_defends_as_a_hero_and_his_death_fails_the_goal():
    game = position("BPo", goals=[{"kind": "rescue", "target": "Pip"}]).do(Free("Pip"))
    assert game.turn("master").attack("Pip", "KKW WB", by="orc")["Pip"].body == 1
    assert statuses(game.turn("master").attack("Pip", "KWW BB", by="orc")) == ["failed"]


@rule("HQ-QUEST-4")
def test_each_note_is_read_once_when_play_reaches_it():
    notes = [
        {"text": "start"},
        *(
            {"text": when, "when": when, "at": (7, 2)}
            for when in ("reveal", "enter", "search", "search-doors")
        ),
        {"text": "", "letter": "A", "at": (7, 2)},
    ]
    game = begin(quest(starts=[{"squares": [A]}], doors=[door(A, B)], notes=notes), "B")
    assert read(game) == ["start"]
    assert read(game.do(Open(A, B))) == ["reveal"]
    assert read(game.roll("33").move(B)) == ["enter"]
    assert read(game.move(A)) + read(game.move((7, 2))) == []
    assert read(game.do(SearchTreasure("B"), "gold-15")) == ["search"]
    assert read(game.end().do(SearchDoors())) == ["search-doors"]


def test_play_leaves_the_quest_as_it_was():
    loot = {"kind": "orc", "gold": 5, "items": ["helmet"], "spells": ["fear"]}
    game = position("^DX ...", X=loot, found=True, treasure=[{"area": (10, 7), "gold": 9}])
    before = copy.deepcopy(game.quest)
    first = begin(game.quest, "D").state
    game.attack("orc", "KK WW").do(PickUp(game.known.piles[0].id)).end().do(SearchTreasure("K"))
    game.end().do(Disarm((10, 7)), "K")
    assert game.quest == before
    again = begin(game.quest, "D")
    assert again.state == first
    assert squares(1 << again.hidden.traps[0].at) == {(10, 7)}
