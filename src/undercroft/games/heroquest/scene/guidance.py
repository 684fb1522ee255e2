"""The line under a hero's name, which says what there is to do next."""

from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.scene import aims, names
from undercroft.games.heroquest.scene.actor import Actor


def standing(actor: Actor) -> str:
    hero, turn = actor.hero, actor.turn
    if not turn.rolled and not turn.acted:
        return _opening(actor)
    moving = f"{names.squares(turn.points)} left" if turn.points else "No movement left"
    moving = moving if turn.rolled else "You may still move"
    if hero.is_captive and not hero.ally_attack:
        return f"{moving}."
    if not turn.acted:
        return f"{moving}, and an action to take."
    if any(isinstance(action, (do.Attack, do.Cast)) for action in actor.actions):
        return f"You may {'cast' if turn.again == 'spell' else 'attack'} again, before moving."
    if turn.rolled and not turn.points:
        return "Moved and acted. End the turn when you are ready."
    return f"Action taken. {moving}."


def _opening(actor: Actor) -> str:
    known, hero = actor.known, actor.hero
    if hero.is_captive:
        return "Choose a square or a monster." if hero.ally_attack else "Choose a square."
    if not actor.is_at_peace:
        return f"Choose a monster to attack, {'a spell, ' * bool(hero.spells)}or a square."
    if known.exit and not aims.outstanding(known):
        return "Only the way home is left. You may search for treasure first."
    if any(not (door.is_open or door.stuck) for door in known.doors):
        return "Choose a door to open or a square to walk to, or search."
    if known.passages or known.edges.beside(known.open_floor) & ~(known.floor | known.rock):
        return "Choose a square to explore, or search."
    return "No way on is in sight. Try searching for secret doors."
