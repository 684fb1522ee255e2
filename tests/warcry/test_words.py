from itertools import product
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from tests.pseudo import Pseudo, english_in
from tests.warcry.position import BRIDGE, PIT, WALL, position
from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.message import sentences
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.scene import words
from undercroft.space.plane import Point

BATTLE = position(a=(3, 3), x=(9, 9))
# What a field of this name holds, if it is an id.
IDS = {"who": "a", "target": "x", "ability": "rush", "victory": "hold", "twist": "gloom"}
IDS |= {"kind": "lever", "weapon": 0, "detail": "N"}
SAMPLES = {
    Lasting: [Lasting(source="rush", until="round-end", stat="move", by=1)],
    Point: [(1, 2)],
    tuple[Point, ...]: [((1, 2), (3, 4))],
    ev.Faces: [(1, 6)],
    bool: [False, True],
    int: [2],
    float: [2.5],
    str: ["red"],
    type(None): [None],
}


def values(kind):
    if get_origin(kind) is Literal:
        return get_args(kind)
    return SAMPLES.get(kind) or [value for each in get_args(kind) for value in values(each)]


def said(game):
    return [line for line in map(game.line, game.last.events) if line.text]


def test_every_event_in_every_form_has_its_words():
    for kind in set(get_args(ev.AnyEvent)) - {ev.Told, ev.RoundBegan, ev.Assigned}:
        hints = get_type_hints(kind)
        keys = kind.__struct_fields__
        for fields in product(
            *(
                [IDS[n], *[None] * (None in values(hints[n]))] if n in IDS else values(hints[n])
                for n in keys
            )
        ):
            if kind is ev.Placed and "deployed" in fields:
                continue
            text = BATTLE.line(kind(*fields)).text
            said = words.line(BATTLE.state.content, kind(*fields))
            assert english_in(Pseudo().text(sentences(said.text, said.detail))) == [], text
            assert text[0].isupper(), text
            assert text.endswith((".", "!")), text
            assert not any(leak in text for leak in ("{", "None", "  ")), text


def test_an_attack_shows_its_dice_and_what_they_came_to():
    attack, harm = said(position(a=(3, 3), x=(5, 3)).attack("a", "x", "6 4 1"))
    assert attack.text == "Red's A attacks Blue's X."
    assert attack.dice == (("die-6", "die-4", "die-1"),)
    assert attack.detail == "Sword. Needs 4+: 1 hit and 1 critical."
    assert (harm.text, harm.cue.target, harm.cue.text) == (
        "Blue's X takes 4 damage: 6 left.",
        "x",
        "-4",
    )


def test_a_move_is_animated_along_its_path_round_the_wall():
    (move,) = said(position(a=(9, 7), x=(25, 3), walls=[WALL]).move("a", (12, 9)))
    assert (move.cue.points[0], move.cue.points[-1]) == ((9, 15), (12, 13))
    assert len(move.cue.points) > 2


def test_a_bridge_s_roll_is_quiet_until_it_matters():
    game = position(a=(14, 10), b=(3, 3), x=(25, 4), pits=[PIT], weak=[BRIDGE])
    assert [(line.text, line.tone) for line in said(game.move("a", (17, 10), "2"))] == [
        ("Red's A moves 3\".", "quiet"),
        ("The bridge holds under Red's A.", "quiet"),
    ]
    assert [line.text for line in said(game.move("a", (18, 10), "1")) if line.tone != "quiet"] == [
        "The bridge groans under Red's A.",
        "Red's A goes down with the bridge.",
        "The bridge collapses!",
    ]


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"stat": "melee-attacks", "by": 1}, "has +1 Attacks with melee weapons"),
        ({"stat": "move", "by": -2}, "has -2 Move"),
        ({"trait": "cannot-react"}, "cannot react"),
        ({"status": "floating"}, "can float through walls"),
    ],
)
def test_what_an_ability_leaves_is_put_in_words(fields, text):
    told = ev.LastingGained("a", Lasting(until="round-end", **fields))
    assert BATTLE.line(told).text == f"Red's A {text} this round."
