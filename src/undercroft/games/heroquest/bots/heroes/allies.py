"""An armed ally's turn: he fights beside the heroes, and goes home when they do."""

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import Attack
from undercroft.games.heroquest.bots.heroes import fighting, leaving, magic, remedies, travel
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import treasure
from undercroft.space.grid import mask_of, union


def as_ally(look: Outlook) -> Choice | None:
    known, hero = look.known, look.hero
    foes = [foe for foe in look.foes if not foe.shrugged and not foe.has("unharmable")]
    must_live = any(goal.kind == "rescue" and goal.target == hero.name for goal in known.goals)
    if hero.hired and look.friends and not must_live:  # he fights as a hero does
        if look.foes:
            return fighting.fight(look)
        if choice := remedies.choose(look) or magic.tend(look):
            return choice
    if foes and hero.loadout.powers:
        powers = (play for play in magic.plays(look) if magic.is_open(look, play))
        if best := max(powers, key=lambda play: play.value, default=None):
            return best.decision()
        if choice := magic.free_use(look):
            return choice
    for foe in sorted(foes, key=lambda foe: (foe.body, foe.base_defend)):
        if look.allows(Attack(foe.id)):
            return Decision(
                Attack(foe.id), say("Striking {foe}, who is within reach.", foe=the(foe.who))
            )
    if must_live or not look.friends or (look.is_homeward and not foes):
        return leaving.as_captive(look)
    if look.turn.acted:
        return None
    front = known.edges.beside(union(foe.squares for foe in foes))
    if choice := travel.step_to(look, front, say("Joining the fight.")):
        return choice
    return _out_of_the_way(look) or travel.tag_along(look)


def _out_of_the_way(look: Outlook) -> Choice | None:
    """He takes no treasure and no passage, so he must not stand where a hero has to."""
    stands = union(treasure.taken_from(look.known, pile) for pile in look.known.piles)
    stands |= mask_of(passage.at for passage in look.known.passages)
    if not stands & look.here or look.foes or look.turn.moved:
        return None
    return travel.step_to(look, ~(stands | look.bottlenecks), say("Making way for the others."))
