"""Set-up with the smallest warbands: fighters 1, 2 and 3 are the Dagger, Shield and Hammer."""

from tests.warcry.position import begin
from undercroft.games.warcry import actions as do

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


def colours_due(roll_off="2 1", **more):
    """Red attacks, and the tunnels have just been rolled off for."""
    game = begin(forces=TRIO, features_each=0, **more).do(do.ChooseRole(True))
    for seat in ("blue", "red"):
        for place, group in enumerate(("dagger", "shield", "hammer"), 1):
            is_last = (seat, place) == ("red", 3)
            game.do(do.Assign(f"{seat}-{place}", group), roll_off * is_last)
    return game


def deployed(victory, **more):
    """What the victory condition asks for is due."""
    game = colours_due(victory=victory, **more).do(do.ChooseTunnels(True))
    for name, at in (("red-1", (1, 3)), ("blue-1", (29, 3)), ("red-2", (29, 19))):
        game.do(do.Deploy(name, at))
    return game.do(do.Deploy("blue-2", (1, 19)))
