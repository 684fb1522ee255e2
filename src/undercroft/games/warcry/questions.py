"""The kinds of question that a rule may ask in mid-action, with their answers and subjects."""

from undercroft.core.ruleset import Standing
from undercroft.core.screen.message import say
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.vocabulary.ability import Ability

NO = "no"

# The common reactions, then the warband's own, then NO.
# About: the target, the attacker. Amount: the weapon's place in the attacker's list.
MELEE, MISSILE = "react-melee", "react-missile"
# One of `reactions.partings`, or NO. About: the one who disengages.
PARTING = "react-parting"
POINT = "point"  # "x,y"; about: why ("treasure", "fall" or "raise"), then the fighter
ORDER = "order"  # the id of the next to go down with a bridge

_OCCASIONS = {
    MELEE: say("{Reaction}, when attacked in melee"),
    MISSILE: say("{Reaction}, when shot at"),
    PARTING: say("{Reaction}, when an enemy disengages"),
}


def _answers(reaction: Ability, kind: str) -> bool:
    if kind == PARTING:
        return reaction.when == "foe-disengages"
    other = "missile" if kind == MELEE else "melee"
    return reaction.when == "targeted" and all(each.attack != other for each in reaction.if_)


def standing(content: Catalogue) -> list[Standing]:
    """Each is named for the first reaction that it would be answered with."""
    found = []
    for kind, label in _OCCASIONS.items():
        names = (each.noun() for each in content.common if _answers(each, kind))
        reaction = next(names, None) or say("React")
        found.append(
            Standing(kind, label.given(reaction=reaction), always=say("Always"), never=say("Never"))
        )
    return found
