"""Setting traps off under the solo rules, with the sheet's own numbers."""

from tests.advanced.position import QUIET, position
from undercroft.games.advanced import actions as do

# Its die in the room column and the chest column, and the rolls to spot and to disarm it.
SHEET = {
    "pit": (1, None, 5, None),
    "crossfire": (2, 1, 8, 6),
    "portcullis": (3, None, 6, 11),
    "poison-dart": (None, 2, 9, 8),
    "blocks": (4, None, 7, 11),
    "gas": (5, 3, 10, 7),
    "mantrap": (6, 4, 7, 6),
    "spike": (None, 5, 6, 7),
    "shock": (None, 6, 8, 11),
    "magic": (7, 7, 9, 7),
    "fireball": (8, 8, 8, 9),
    "mindstealer": (None, 9, 6, 10),
    "guillotine": (None, 10, 6, 8),
    "alarm": (9, 11, 7, 7),
}
ROOM = "..... ..... ..H.. ..... ....."
MISSED, SPOTTED = 1, 12
PARTY_SURPRISES = "12 1"


def underfoot(game, trap, dice="", spot=MISSED, answers=(), choices=""):
    """End the Hero phase; the trap is under the first Hero."""
    victim = "1" if len(game.known.heroes) > 1 else ""
    return game.end(f"1 {victim} {SHEET[trap][0]} {spot} {dice}", answers, choices)


def barred_door(*others):
    """The Human stands at a shut door, and a portcullis is down in its doorway."""
    game = position("...DH ....E ..... ..... .....", doors=[((4, 0), "east"), *others])
    underfoot(game, "portcullis", choices=1)
    assert game["H"].at in game.feature("portcullis").sides[0]
    return game


def in_chest(game, trap, dice="", spot=MISSED, answers=(), who="H", then=f"5 {QUIET}"):
    """`then` are the dice for what the chest holds, and for the GM phase."""
    return game.do(do.OpenChest(who, "chest"), f"1 {SHEET[trap][1]} {spot} {dice} {then}", answers)


def turns_with(game, name, condition):
    """Let quiet turns pass until it ends, and count them."""
    count = 0
    while game[name].is_under(condition):
        game.next_turn()
        count += 1
        assert count < 20
    return count
