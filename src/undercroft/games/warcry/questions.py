"""The kinds of question that a rule may ask in mid-action, with their answers and subjects."""

from undercroft.core.ruleset import Standing

NO = "no"

# "counter" or "take-cover", then the ids of the warband's own reactions, then NO.
# About: the target, the attacker. Amount: the weapon's place in the attacker's list.
MELEE, MISSILE = "react-melee", "react-missile"
# The id of a fighter who would Strike Them Down, or NO. About: the one who disengages.
PARTING = "react-parting"
POINT = "point"  # "x,y"; about: why ("treasure", "fall" or "raise"), then the fighter
ORDER = "order"  # the id of the next to go down with a bridge

STANDING = (
    Standing(MELEE, "Counter, when attacked in melee", always="Always", never="Never"),
    Standing(MISSILE, "Take Cover, when shot at", always="Always", never="Never"),
    Standing(PARTING, "Strike Them Down, when an enemy disengages", always="Always", never="Never"),
)
