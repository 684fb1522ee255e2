"""The line under a hero's name, which says what there is to do next."""

from undercroft.core.screen.message import Text, say, say_count
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.scene import aims, names


def standing(actor: Actor) -> Text:
    hero, turn = actor.hero, actor.turn
    if not turn.rolled and not turn.acted:
        return _opening(actor)
    moving = say("You may still move")
    if turn.points:
        moving = say_count("{count} square left", "{count} squares left", turn.points)
    elif turn.rolled:
        moving = say("Cannot move") if hero.has("rooted") else say("No movement left")
    if hero.is_captive and not hero.ally_attack:
        return names.stop(moving)
    if not turn.acted and turn.rolled and not turn.points and hero.has("rooted"):
        return say("Cannot move, but may still act.")
    if not turn.acted:
        return say("{Moving}, and an action to take.", moving=moving)
    if turn.again and any(isinstance(action, (do.Attack, do.Cast)) for action in actor.actions):
        if turn.again == "spell":
            return say("You may cast again, before moving.")
        return say("You may attack again, before moving.")
    if turn.rolled and not turn.points:
        return say("Moved and acted. End the turn when you are ready.")
    return say("Action taken. {Moving}.", moving=moving)


def _opening(actor: Actor) -> Text:
    known, hero = actor.known, actor.hero
    if hero.is_captive:
        return say("Choose a square or a monster.") if hero.ally_attack else say("Choose a square.")
    if not actor.is_at_peace and hero.spells:
        return say("Choose a monster to attack, a spell, or a square.")
    if not actor.is_at_peace:
        return say("Choose a monster to attack, or a square.")
    if known.exit and not aims.outstanding(known):
        return say("Only the way home is left. You may search for treasure first.")
    if any(not (door.is_open or door.stuck) for door in known.doors):
        return say("Choose a door to open or a square to walk to, or search.")
    if known.passages or known.edges.beside(known.open_floor) & ~(known.floor | known.rock):
        return say("Choose a square to explore, or search.")
    if any(
        each.entry.power and not each.used and not each.entry.power.heals for each in known.pieces
    ):
        return say("Choose a piece of furniture to use, or search.")
    return say("No way on is in sight. Try searching for secret doors.")
