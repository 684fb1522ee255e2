"""Monsters that never attack, and keep away (HQ-QUEST-7)."""

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import Action, Move
from undercroft.games.heroquest.bots.master import magic
from undercroft.games.heroquest.bots.master.assault import PATIENCE
from undercroft.games.heroquest.bots.master.battle import Battle, rings
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.state import Monster
from undercroft.space.grid import first_in

_FAR_ENOUGH = 13  # steps: more than a hero can roll


def play(battle: Battle, monster: Monster) -> Decision[Action] | None:
    casting = magic.best(battle, monster)
    return casting.decision if casting else flee(battle, monster)


def flee(battle: Battle, monster: Monster) -> Decision[Action] | None:
    """It stops for breath every few rounds, so that a chase has an end."""
    if battle.known.round % PATIENCE == 0:
        return None
    own, reach = 1 << monster.at, battle.reach(monster) & ~battle.pits
    near = rings(battle.known.edges, battle.heroes, battle.ground)[: _FAR_ENOUGH + 1]
    best = next((ring & own or ring & reach for ring in near[::-1] if ring & (own | reach)), own)
    if best == own or not any(ring & own for ring in near):
        return None
    return Decision(
        Move(first_in(best), monster.id),
        say("Keeping {monster} out of reach.", monster=the(monster.who)),
    )
