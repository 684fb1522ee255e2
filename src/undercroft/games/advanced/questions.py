"""The kinds of question that a rule may ask in mid-action, with their answers and subjects."""

from undercroft.core.ruleset import Standing

YES, NO = "yes", "no"

# YES or NO. About: the Hero, then what would befall him ("dead", "knocked-out", "lost-hand",
# "lost-leg" or "wounded"). Amount: the Wounds that he would be spared or given back.
FATE_LIFE, FATE_WOUND = "fate-life", "fate-wound"
# YES or NO. About: the Hero, the roll's purpose, then whom or what it is against. Amount: the die.
FATE_PERIL = "fate-peril"  # failing brings harm: a trap, a fall, gas
FATE_SETBACK = "fate-setback"  # failing only wastes the attempt: a miss, a search, a lift
POISON = "poison"  # "potion", "fate" or NO; about: the victim
LEADER = "leader"  # a Hero's id, the present Leader's first
MODEL = "model"  # a model's id; about: why ("swift-wind", "stray-shot")
SQUARE = "square"  # a square's number; about: why ("flight", "fireball", "arrival"), then who
# The GM lays out the map. The first answer is the one with the most open space.
# About: "tile" ("left,top,width,height"), "door" ("square:facing"), "chest" or "stairs-down"
# (a square's number), or "portcullis" (squares "a,b,c", or the sides of squares "a|b,c|d").
LAYOUT = "layout"

STANDING = (
    Standing(FATE_LIFE, "Fate, to save life or limb", always="Always spend", never="Never ask"),
    Standing(
        FATE_PERIL, "Fate, against a trap or a fall", always="Always spend", never="Never ask"
    ),
    Standing(FATE_WOUND, "Fate, for a lesser wound", always="", never="Never ask", usual="never"),
    Standing(FATE_SETBACK, "Fate, for a miss", always="", never="Never ask", usual="never"),
    Standing(
        LEADER, "A new Leader after combat", always="Keep the Leader", never="", usual="always"
    ),
    Standing(
        LAYOUT, "Game master: where tiles go", always="Let the referee", never="", usual="always"
    ),
)
