"""Set-up with the smallest warbands: fighters 1, 2 and 3 are the Dagger, Shield and Hammer."""

from tests.warcry.position import begin
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.state import rival

_FIGHTER = """points = 50, move = 5, toughness = 4, wounds = 10, base = 32, weapons = [
    { range = 1, attacks = 3, strength = 4, damage = [1, 3] }]"""
_WARBAND = f"""
version = 1
game = "warcry"
kind = "warband"
name = "Trio"
faction = "Trio"
fighters = [
    {{ name = "Chief", runemarks = ["hero"], leader = true, {_FIGHTER} }},
    {{ name = "Grunt", count = 2, {_FIGHTER} }},
]
"""
TRIO = {"red": _WARBAND, "blue": _WARBAND}


def tunnels_due(roll_off="2 1", attacker="red", **more):
    """The tunnels have just been rolled off for."""
    game = begin(forces=TRIO, features_each=0, **more).do(do.ChooseRole(attacker == "red"))
    for seat in (rival(attacker), attacker):
        for place, group in enumerate(("dagger", "shield", "hammer"), 1):
            is_last = (seat, place) == (attacker, 3)
            game.do(do.Assign(f"{seat}-{place}", group), roll_off * is_last)
    return game


def deployed(victory, **more):
    """What the victory condition asks for is due."""
    game = tunnels_due(victory=victory, **more).do(do.ChooseTunnels(True))
    for _ in range(4):
        game.do(game.actions()[0])
    return game
