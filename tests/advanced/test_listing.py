"""The list of legal actions skips work, so it is held against the refusals, which skip none."""

from itertools import product

import pytest

from tests.conformance.advanced import cases
from tests.conformance.playing import Play
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.catalogue import FOLLOWERS, ITEMS, SPELLS, STATS
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import STEP
from undercroft.games.advanced.rules import phases

RICH = [case for case in cases() if case.name.startswith("rich")]
PLAIN = (do.Done, do.Run, do.Reload, do.SetDown, do.SearchTreasure, do.ChangeArmour)


def conceivable(known, model):
    name, things = model.id, ["", *model.gear]
    others = [other.id for other in (*known.party, *known.monsters)]
    yield from (kind(name) for kind in (*PLAIN, do.Replace, do.Promote, do.Lead))
    yield from (do.SearchDoors(name, wall) for wall in STEP)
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
            (do.Train, STATS),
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
    play = Play(RICH[1], 4)
    list(play.steps())
    ground = terrain.whole(play.state.known.dungeon, play.state.known.able[0].at)
    floor = ground.window.squares(ground.floor)
    for at in floor[::5]:
        seen = [square for square in floor if ground.sees(at, square)]
        assert set(seen) <= set(ground.window.squares(ground.lookout[at])) < set(floor)
