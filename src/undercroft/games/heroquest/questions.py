"""The kinds of question that a rule may ask in mid-action, with their answers and subjects."""

from undercroft.core.ruleset import Standing
from undercroft.core.screen.message import say

YES, NO = "yes", "no"

PASS = "pass"  # YES or NO; about: the hero in the way, the mover
DEFEND = "defend"  # a potion's id or NO; about: the target, the attacker; amount: skulls
RESCUE = "rescue"  # "drink:<item>", "cast:<spell>" or NO; about: the dying hero
OFFER = (
    "offer"  # YES or NO; about: the user, the other figure, the ability; amount: skulls or wounds
)
DODGE = "dodge"  # a square's number; about: the hero under the falling block
PLACE = "place"  # a square's number; about: who is placed (if a hero), then whom he is near
STORE = "store"  # a spell's id; about: the hero who can store one
CHOICE = "choice"  # the quest's own question: a label, or YES or NO; about: the hero

STANDING = (
    Standing(
        DEFEND,
        say("A potion that guards, when struck"),
        always=say("Always drink"),
        never=say("Never ask"),
    ),
    Standing(RESCUE, say("Healing, at 0 Body"), always=say("Always heal"), never=""),
    Standing(
        PASS,
        say("A bot's hero wants to pass"),
        always=say("Always allow"),
        never=say("Never allow"),
        usual="always",
    ),
)
