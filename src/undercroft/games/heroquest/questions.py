"""The kinds of question that a rule may ask in mid-action, with their answers and subjects."""

from undercroft.core.ruleset import Standing

YES, NO = "yes", "no"

PASS = "pass"  # YES or NO; about: the hero in the way, the mover
DEFEND = "defend"  # a potion's id or NO; about: the target, the attacker; amount: skulls
RESCUE = "rescue"  # "drink:<item>", "cast:<spell>" or NO; about: the dying hero
REROLL = "reroll"  # YES or NO; about: the attacker, the target; amount: skulls so far
PHANTOM = "phantom"  # YES or NO; about: the attacker, the target
DODGE = "dodge"  # a square's number; about: the hero under the falling block
PLACE = "place"  # a square's number; about: who is placed (if a hero), then whom he is near
STORE = "store"  # a spell's id; about: the Spell Ring's wearer
CHOICE = "choice"  # the quest's own question: a label, or YES or NO; about: the hero

STANDING = (
    Standing(DEFEND, "Potion of Defense, when struck", always="Always drink", never="Never ask"),
    Standing(RESCUE, "Healing, at 0 Body", always="Always heal", never=""),
    Standing(
        PASS,
        "A bot's hero wants to pass",
        always="Always allow",
        never="Never allow",
        usual="always",
    ),
)
