"""Between fights: restoring Mind, lifting curses and banes, and taking one's own shape again."""

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.bots.heroes import magic
from undercroft.games.heroquest.bots.heroes.estimate import Estimate
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.vocabulary.lasting import Cure


def choose(look: Outlook) -> Choice | None:
    hero, estimate = look.hero, Estimate(look)
    held = (*magic.at_hand(look), *(means for means, _ in magic.potions(look)))
    for means in (each for each in held if each.ability.mends):
        ability, shape = means.ability, hero.loadout.shape
        is_back = shape and any(each.id == shape.id for each in ability.verbs(Cure))
        if is_back and (hero.spells or hero.held) and look.allows(action := means.action(hero)):
            return Decision(action, say("The fight is over, and hands are needed."))
        groups = [[each] for each in look.company] if ability.target.is_one else [[hero]]
        for patients in [look.company] if ability.target.is_many else groups:
            is_worth_it = estimate.of(ability, patients) > magic.price(ability, means.item)
            if is_worth_it and look.allows(action := means.action(patients[0])):
                why = say("{Means} is well spent on {who}.", who=the(patients[0].who))
                return Decision(action, why.given(means=(means.item or ability).noun()))
    return None
