"""What a trigger does to doors, blocks, furniture and traps, in sight and out of it."""

import pytest

from tests.heroquest.position import door, position, square, squares
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.entries import ItemRef

pytestmark = pytest.mark.rule("HQ-QUEST-5")

CELL, INNER = ((1, 0), (1, 1)), ((4, 1), (5, 1))
UNSEEN = (3, 3)
ORC = {"kind": "orc", "at": UNSEEN}
KEY = {"id": "key", "name": "Key"}


def after(*steps, drawing="BD...", dice="", **fields):
    """The steps run for the Barbarian, just after he has rolled 12 to move."""
    game = position(drawing, triggers=[{"when": "trap", "then": steps}], **fields)
    game.hidden.triggers[0].due.append("barbarian")
    return game.do(do.RollMove(), f"66 {dice}")


def changes(game):
    return [(e.what, e.how, *squares(1 << e.at), e.kind) for e in game.told(ev.TerrainChanged)]


def statuses(game):
    return [goal.status for goal in game.known.goals]


def test_only_a_door_that_is_seen_to_shut_is_told_of():
    lock = {"lock": CELL}
    assert changes(after(lock, doors=[door(*CELL, open=True)])) == [("door", "shuts", (1, 0), "")]
    assert changes(after(lock, doors=[door(*CELL)])) == []
    game = after({"lock": INNER}, doors=[door(*INNER, open=True)])
    assert (changes(game), game.hidden.doors[0].is_open) == ([], False)


def test_a_door_that_has_a_key_is_locked_again_and_the_key_still_fits():
    fields = {"doors": [door(*CELL, key="key")], "things": [KEY], "drawing": ".B"}
    game = after({"unlock": CELL}, {"lock": CELL}, **fields).do(do.Open(*CELL))
    assert game.told(ev.DoorStuck) == [ev.DoorStuck(game["barbarian"].who, "locked")]
    game = after({"open": CELL}, {"lock": CELL}, {"give": "key"}, **fields).do(do.Open(*CELL))
    assert game.told(ev.Unlocked) == [ev.Unlocked(game["barbarian"].who, ItemRef("key"))]


def test_a_door_is_told_of_as_it_appears_opens_and_goes():
    game = after({"open": CELL}, {"open": CELL}, {"remove": CELL}, doors=[door(*CELL, secret=True)])
    told = [("secret-door", "appears"), ("door", "opens"), ("door", "goes")]
    assert changes(game) == [(*each, (1, 0), "") for each in told]
    assert game.refusal(do.Move((1, 1))) == "HQ-MOVE-2"
    game = after({"remove": INNER}, doors=[door(*INNER)])
    assert (changes(game), game.hidden.doors) == ([], [])


def test_a_secret_door_revealed_out_of_sight_is_later_found_as_a_plain_one():
    doors = [door(*CELL), door(*INNER, secret=True)]
    game = after({"reveal": INNER}, doors=doors, drawing=".B")
    assert changes(game) == [] and (4, 1) not in squares(game.known.floor)
    assert len(game.do(do.Open(*CELL)).known.doors) == 2


@pytest.mark.rule("HQ-QUEST-1")
@pytest.mark.parametrize(
    ("other", "status"), [({}, "open"), ({"locked": True}, "open"), ({"false": True}, "met")]
)
def test_walling_up_one_door_leaves_the_others_and_their_locks_as_they_were(other, status):
    doors = [door(*CELL, locked=True), door((2, 0), (2, 1), **other)]
    game = after({"remove": CELL}, doors=doors, drawing="..B", goals=[{"kind": "explore"}])
    assert statuses(game) == [status]
    assert bool(game.do(do.Open((2, 0), (2, 1))).told(ev.DoorStuck)) == bool(other)


@pytest.mark.parametrize(
    "thing",
    [
        {"pieces": [{"kind": "chest", "at": (1, 1)}]},
        {"traps": [{"kind": "pit", "at": (1, 1)}]},
        {"blocks": [(1, 1)]},
        {"monsters": [ORC | {"at": (1, 1)}]},
    ],
)
@pytest.mark.parametrize("is_open", [False, True])
def test_removing_takes_a_door_only_if_nothing_else_is_there(thing, is_open):
    game = after({"remove": [(1, 1)]}, doors=[door(*CELL, open=is_open)], **thing)
    known, hidden = game.known, game.hidden
    assert len(known.doors) == 1
    assert not (known.pieces or known.blocks or known.monsters or known.furniture)
    assert not (
        hidden.pieces or hidden.traps or hidden.blocks or hidden.lurkers or hidden.furniture
    )


def test_removing_takes_only_what_is_there_and_tells_what_was_seen():
    drawing, gone = ".B.pp.CC.oo.##", [(3, 0), (6, 0), (9, 0), (12, 0)]
    doors = [door((3, 0), (3, 1))]
    game = after({"remove": gone}, drawing=drawing, found=True, doors=doors)
    assert changes(game) == [
        ("piece", "goes", (6, 0), "chest"),
        ("trap", "goes", (3, 0), "pit"),
        ("block", "goes", (12, 0), ""),
    ]
    known = game.known
    assert (len(game.told(ev.Vanished)), squares(known.monster_squares)) == (1, {(10, 0)})
    assert (squares(known.trap_squares), squares(known.blocks)) == ({(4, 0)}, {(13, 0)})
    assert squares(known.furniture) == squares(game.hidden.furniture) == {(7, 0)}
    assert after({"remove": [(3, 0)]}, drawing=".B.p", found=True, doors=doors).known.doors
    unfound = after({"remove": [(3, 0)]}, drawing=".B.pp")
    assert (changes(unfound), [trap.at for trap in unfound.hidden.traps]) == ([], [square((4, 0))])


def test_removing_a_block_shows_the_plain_door_behind_it_but_no_secret_one():
    doors = [door((3, 0), (3, 1)), door((2, 0), (2, 1), secret=True), door(*INNER)]
    game = after({"remove": [(3, 0)]}, drawing=".B.#", doors=doors)
    assert changes(game) == [("block", "goes", (3, 0), ""), ("door", "appears", (3, 0), "")]


def test_a_block_falls_unseen_in_silence_and_never_on_rock_a_block_or_a_lurker():
    game = after({"block": [(4, 0), (2, 2), (6, 0), UNSEEN]}, drawing="BD....#", monsters=[ORC])
    assert changes(game) == [("block", "appears", (4, 0), "")]
    assert squares(game.hidden.blocks) == {(4, 0), (2, 2), (6, 0)}
    assert squares(game.known.blocks) == {(4, 0), (6, 0)}
    assert not after({"block": [(2, 0)]}, drawing="BD%").hidden.blocks


def test_no_block_or_furniture_falls_on_one_who_cannot_step_aside():
    for step in ({"block": [(0, 0)]}, {"piece": {"kind": "chest", "at": (0, 0)}}):
        game = after(step, drawing="BD#", blocks=[(0, 1)])
        assert (changes(game), game.where("barbarian")) == ([], (0, 0))


def test_one_who_steps_aside_goes_to_the_nearest_square_and_looks_about():
    game = after({"block": [(1, 0)]}, drawing=".BD", monsters=[ORC | {"at": (0, 9)}])
    assert game.told(ev.Moved) == [
        ev.Moved(game["barbarian"].who, (square((1, 0)), square((0, 0))))
    ]
    assert game.where("orc") == (0, 9)


@pytest.mark.parametrize(("kind", "solid"), [("chest", {(1, 0)}), ("gateway", set())])
def test_only_furniture_that_blocks_pushes_a_figure_aside(kind, solid):
    game = after({"piece": {"kind": kind, "at": (1, 0)}}, drawing="BD..C")
    assert changes(game) == [("piece", "appears", (1, 0), kind)]
    assert game.where("dwarf") == ((2, 0) if solid else (1, 0))
    assert squares(game.hidden.furniture) == squares(game.known.furniture) == {(4, 0), *solid}


def test_furniture_is_set_out_unseen_in_silence_and_never_on_other_furniture():
    game = after(
        *({"piece": {"kind": "throne", "at": at}} for at in (UNSEEN, UNSEEN, (2, 0))), drawing="BDC"
    )
    assert changes(game) == []
    assert [piece.kind for piece in (*game.known.pieces, *game.hidden.pieces)] == [
        "chest",
        "throne",
    ]


def test_a_trap_is_laid_once_and_one_in_furniture_does_its_own_harm():
    needle = {"trap": {"kind": "furniture", "at": (2, 0), "damage": 3, "text": "A needle."}}
    game = after(needle, needle, drawing="BDC")
    assert len(game.hidden.traps) == 1
    game.do(do.SearchTreasure("north rim"))
    assert (game["barbarian"].body, game.told(ev.Told)) == (5, [ev.Told("A needle.")])


def test_revealing_shows_only_the_traps_on_its_squares():
    game = after({"reveal": [(3, 0)]}, drawing="BD.^p")
    assert changes(game) == [("trap", "appears", (3, 0), "spear")]
    assert (game.known.traps[0].found_in, len(game.hidden.traps)) == (1, 1)
