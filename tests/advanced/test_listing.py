"""The list of legal actions skips work, so it is held against the refusals, which skip none."""

from itertools import product

import pytest
from msgspec.structs import replace

from tests.advanced.base import FOLLOWERS, ITEMS, SPELLS
from tests.conformance.advanced import cases
from tests.conformance.playing import Play
from undercroft.core.engine.simulation import Simulation
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import STEP
from undercroft.games.advanced.events import Moved
from undercroft.games.advanced.rules import candidates, encounters, phases
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.state import Band
from undercroft.games.advanced.vocabulary.terms import SCORES

RICH = [case for case in cases() if case.name.startswith("rich")]
PLAIN = (do.EndTurn, do.Run, do.Reload, do.SetDown, do.SearchTreasure, do.ChangeArmour)


def conceivable(known, model):
    name, things = model.id, ["", *model.gear]
    others = [other.id for other in (*known.party, *known.monsters)]
    yield from (kind(name) for kind in (*PLAIN, do.Replace, do.Promote, do.Lead))
    yield from (do.SearchDoors(name, wall) for wall in STEP)
    yield from (kind(name, door) for kind in (do.Open, do.Shut) for door in known.dungeon.exits)
    for kind in (do.TakeStairs, do.OpenChest, do.Disarm):
        yield from (kind(name, feature) for feature in known.dungeon.features)
    for spell in model.spells if model.at else ():
        yield from candidates.aims(known, model, SPELLS[spell], "")
    for kind, item in product((do.Wield, do.Drink, do.Sell), model.gear):
        yield kind(name, item)
    for other in others:
        yield from (kind(name, other) for kind in (do.Attack, do.Carry, do.Raise, do.Dismiss))
        yield from (do.Give(name, other, item) for item in model.gear)
        arms = [item for item in things if not item or ITEMS[item].range or ITEMS[item].missile]
        yield from (do.Shoot(name, other, *pair) for pair in product(arms, repeat=2))
    if known.phase == "town":
        for kind, names in (
            (do.Buy, ITEMS),
            (do.Train, SCORES),
            (do.Learn, SPELLS),
            (do.Hire, FOLLOWERS),
        ):
            yield from (kind(name, each) for each in names)


@pytest.mark.parametrize("case", RICH, ids=str)
def test_no_accepted_deed_of_the_next_model_is_left_out(case):
    play, kinds = Play(case, 4), set()
    for seat, _ in play.steps():
        view, known = play.view(seat), play.state.known
        players = [known.model(seat)] if known.phase == "town" else phases.to_play(known)[:1]
        for model in players if play.decisions % 3 == 0 else ():
            legal = {a for a in conceivable(known, model) if not play.game.refusal(view, seat, a)}
            assert legal <= set(play.game.actions(view, seat))
            kinds |= set(map(type, legal))
    assert len(kinds) > 5


def test_a_listing_reads_the_same_by_index_as_in_order():
    play = Play(RICH[1], 4)
    for seat, _ in play.steps():
        listing = play.game.actions(play.view(seat), seat)
        assert [listing[n] for n in range(len(listing))] == list(listing)
        assert (listing[-1], listing[:2]) == (list(listing)[-1], list(listing)[:2])
        with pytest.raises(IndexError):
            listing[len(listing)]


def test_the_lookout_rules_out_nothing_that_is_in_sight():
    play = Play(RICH[1], 5)
    list(play.steps())
    ground = terrain.whole(play.state.known.dungeon, play.state.known.able[0].at)
    floor = ground.window.squares(ground.floor)
    for at in floor[::5]:
        seen = [square for square in floor if ground.sees(at, square)]
        assert set(seen) <= set(ground.window.squares(ground.lookout[at])) < set(floor)


def test_no_lair_that_would_be_noticed_is_ruled_out():
    play = Play(RICH[1], 4)
    list(play.steps())
    known = play.state.known
    tiles = [known.dungeon.tiles[n] for n in known.dungeon.level(known.able[0].at).tiles]
    floor = [square for tile in tiles for square in tile.box.all_squares()]
    for tile in tiles[:4]:
        lurkers = [replace(known.able[0], met_at=at) for at in (tile.box.first, tile.box.last)]
        known.lairs = [band := Band(monsters=lurkers, section=tile.id)]
        noticed = {square for square in floor if encounters.is_noticed(known, band, square)}
        in_view = {square for square in floor if encounters.lairs_in_view(known, [square])}
        assert noticed <= in_view < set(floor)


@pytest.mark.parametrize("level", ["random", "standard"])
def test_a_game_is_the_same_whether_or_not_anybody_listens(level):
    case, log = RICH[0], []
    setup = replace(case.setup, seats=dict.fromkeys(case.setup.seats, level), options=())
    heard, unheard = (Simulation(RULESET, case.scenario, setup, 2, to) for to in (log.append, None))
    while heard.is_running() and heard.decisions < 400:
        for play in (heard, unheard):
            seat, decision = play.decide()
            play.apply(seat, decision.action)
        assert heard.state == unheard.state
    assert {"hero", "monster"} <= {e.event.who.role for e in log if isinstance(e.event, Moved)}
