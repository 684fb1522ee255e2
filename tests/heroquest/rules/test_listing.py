"""`actions` proposes only what looks possible, so it must be shown to leave nothing out."""

import pytest
from msgspec.structs import replace

from tests.conformance.heroquest import cases
from tests.heroquest.position import BASE
from undercroft.core.engine.simulation import Simulation
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.board import COMPASS
from undercroft.games.heroquest.events import Moved
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.state import MASTER
from undercroft.games.heroquest.vocabulary import verbs


def of_a_hero(known, seat):
    hero, own = known.hero_playing, known.hero(seat)
    names, items = [f.id for f in known.heroes + known.monsters], {i.id: i for i in hero.items}
    yield from (do.EndTurn(), do.RollMove(), do.Leave(), do.Abandon())
    yield from (do.SearchTraps(), do.SearchDoors(), *map(do.SearchTreasure, BASE.board.areas))
    yield from (do.Drink(item.id) for item in own.items)
    yield from (do.Disarm(trap.at) for trap in known.traps)
    yield from (do.PickUp(pile.id) for pile in known.piles)
    yield from (do.Free(prisoner.id) for prisoner in known.prisoners)
    for door in known.doors:
        yield from (do.Open(door.a, door.b), do.Cast("genie", door=(door.a, door.b)))
    for name in names:
        yield do.Give(name, gold=hero.gold)
        yield from (do.Cast(spell, name) for spell in BASE.spells)
        for item in ("", *items):
            yield from (do.Attack(name, weapon=item, thrown=thrown) for thrown in (False, True))
            yield do.Give(name, item)
            yield do.Use(item, "" if item and item == "ring-of-return" else name)


def of_the_master(known, seat):
    for figure in known.figures:
        yield from (do.Attack(hero.id, figure.id) for hero in known.heroes)
        for name, spell in BASE.chaos_spells.items():
            if spell.target.is_one:
                for hero in known.party:
                    items = [item.id for item in hero.items] if spell.verb(verbs.Destroy) else [""]
                    yield from (do.Cast(name, hero.id, figure.id, item=item) for item in items)
            else:
                ways = COMPASS if spell.target.is_line else [""]
                yield from (do.Cast(name, figure=figure.id, direction=way) for way in ways)


@pytest.mark.parametrize("level", ["standard", "random"])
def test_every_deed_that_the_rules_allow_is_listed(level):
    case = next(case for case in cases() if case.name == "crowded")
    setup = replace(case.setup, seats=dict.fromkeys(case.setup.seats, level))
    play, game, kinds = Simulation(RULESET, case.scenario, setup, 1), RULESET.game, set()
    while play.is_running() and play.decisions < 250:
        seat, decision = play.decide()
        view = game.view(play.state, seat)
        if view.known.phase == "play":
            tried = (of_the_master if seat == MASTER else of_a_hero)(view.known, seat)
            allowed = {action for action in tried if not game.refusal(view, seat, action)}
            assert allowed <= set(game.actions(view, seat))
            kinds |= set(map(type, allowed))
        play.apply(seat, decision.action)
    assert kinds >= {do.Attack, do.Cast, do.Give, do.Drink, do.Use}


def test_a_game_is_the_same_whether_or_not_anybody_listens():
    case = next(case for case in cases() if case.name == "crowded")
    setup, log = replace(case.setup, seats=dict.fromkeys(case.setup.seats, "standard")), []
    heard, unheard = (Simulation(RULESET, case.scenario, setup, 2, to) for to in (log.append, None))
    for play in (heard, unheard):
        while play.is_running() and play.decisions < 200:
            seat, decision = play.decide()
            play.apply(seat, decision.action)
    assert heard.state == unheard.state
    assert {e.event.figure.is_hero for e in log if isinstance(e.event, Moved)} == {True, False}
