"""The log, the calls for real dice, the tiles for a real table, and the host's corrections."""

from typing import get_args

import pytest

from tests.heroquest.floor.laying import covered, furnished, laid, trapped
from tests.heroquest.position import Script
from tests.heroquest.test_words import ELF, ORC
from undercroft.core.match import corrections as fix
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.corrections import HeroQuestCorrector
from undercroft.games.heroquest.scene import log, shapes

EBB = Catalogue.of(wanted=["ebb"])
WORDS = [
    (ev.TerrainMet(ELF, "ebb:kelp", "step"), "The Elf steps into the kelp."),
    (ev.Slid(ORC, "ebb:gully", (1, 2, 3)), "The Orc slides 2 squares on the gully."),
    (ev.Led(ELF, "", 4), "The Elf goes through the door, and comes out elsewhere."),
    (ev.Halted(ELF), "The Elf can move no further this turn."),
    (
        ev.TerrainMoved("ebb:salt-boulder", (1, 2), (3,), "goes"),
        "The salt boulder moves 1 square. It is gone.",
    ),
    (ev.Battered(ELF, (1,), (2,), 0), "The Elf is struck at, but unhurt."),
    (ev.DoorTried(ELF, "ebb:swollen", (1,), True), "The Elf forces the swollen door."),
    (ev.PieceUsed(ELF, "ebb:capstan"), "The Elf uses the capstan."),
    (
        ev.PieceStruck(ELF, "ebb:salt-wall", 1, (1,), (), 1, 2),
        "The Elf cracks the salt wall: 2 Body left.",
    ),
]


def test_each_event_reads_as_a_sentence():
    assert {type(event) for event, _ in WORDS} == set(get_args(ev.OnTheFloor))
    assert [str(log.line(EBB, event).text) for event, _ in WORDS] == [text for _, text in WORDS]


def test_a_real_table_gets_one_tile_for_each_rectangle():
    game = laid("B... .... ....", ".~~~ .~~~ .~..", {"name": "Ooze", "cost": 2})
    tiles = [each for each in shapes.board(game.known) if each.id.startswith("terrain:")]
    real = [str(each.name) for each in tiles if not each.notional]
    assert (len(tiles), real) == (7, ["Ooze: 3 east by 2 south", "Ooze"])


def does(game, **effect):
    host, correction = HeroQuestCorrector(), fix.CarryOut(fix.Steps((effect,)))
    assert not host.refusal(game.view(), correction)
    host.apply(game.state, correction, Script())
    game.check()
    return game


@pytest.mark.rule("HQ-HOST-1")
def test_the_host_lays_moves_and_clears_what_is_on_the_floor():
    game = laid("B", "..~", {"blocks": True})
    stuff = game.known.patches[0].kind
    assert does(game, do="lay", kind=stuff, at=[0, 0]).where("barbarian") != (0, 0)
    assert covered(does(game, do="lift", at=[2, 0])) == [(0, 0)]
    game = laid("B", "..~~", {"moves": 1}, {"facing": "east"})
    assert covered(does(game, do="shift", kind=stuff, by=4)) == [(7, 0), (8, 0)]
    game = trapped("B", {"role": "pit"}, also=[(2, 0)], found=True)
    assert not does(game, do="remove", at=[2, 0]).known.traps
    game = furnished("B. ..", {"width": 2})
    assert not does(game, do="remove", at=[12, 7]).known.furniture
