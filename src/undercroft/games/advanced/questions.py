"""The kinds of question that a rule may ask in mid-action, with their answers and subjects."""

from undercroft.core.ruleset import Standing
from undercroft.core.screen.message import say

YES, NO = "yes", "no"

# YES or NO. About: the Hero, then what would befall him ("dead", "knocked-out", "wounded" or
# a status). Amount: the Wounds that he would be spared or given back.
FATE_LIFE, FATE_WOUND = "fate-life", "fate-wound"
# YES or NO. About: the Hero, the roll's purpose, then whom or what it is against. Amount: the die.
FATE_PERIL = "fate-peril"  # failing brings harm: a trap, a fall, gas
FATE_SETBACK = "fate-setback"  # failing only wastes the attempt: a miss, a search, a lift
POISON = "poison"  # "potion", "fate" or NO; about: the victim
LEADER = "leader"  # a Hero's id, the present Leader's first
MODEL = "model"  # a model's id; about: why ("stray-shot", or an ability for allies)
SQUARE = "square"  # a square's number; about: why ("drive", "fireball", "arrival"), then who
BLOW = "blow"  # the id of a further blow's target, or NO to spare the fallen; about: the striker
OPTION = "option"  # an option's label; about: the ability, its user and its targets
# The GM lays out the map. The first answer is the one with the most open space.
# About: "tile" ("left,top,width,height"), "door" ("square:facing"), "chest" or "stairs-down"
# (a square's number), or "portcullis" (squares "a,b,c", or the sides of squares "a|b,c|d").
LAYOUT = "layout"

STANDING = (
    Standing(
        FATE_LIFE,
        say("Fate, to save life or limb"),
        always=say("Always spend"),
        never=say("Never ask"),
    ),
    Standing(
        FATE_PERIL,
        say("Fate, against a trap or a fall"),
        always=say("Always spend"),
        never=say("Never ask"),
    ),
    Standing(
        FATE_WOUND,
        say("Fate, for a lesser wound"),
        always="",
        never=say("Never ask"),
        usual="never",
    ),
    Standing(
        FATE_SETBACK, say("Fate, for a miss"), always="", never=say("Never ask"), usual="never"
    ),
    Standing(
        LEADER,
        say("A new Leader after combat"),
        always=say("Keep the Leader"),
        never="",
        usual="always",
    ),
    Standing(
        LAYOUT,
        say("Game master: where tiles go"),
        always=say("Let the referee"),
        never="",
        usual="always",
    ),
)
