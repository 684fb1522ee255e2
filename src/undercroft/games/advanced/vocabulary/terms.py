"""The words that the rules know. docs/packs-advanced.md says what each one means."""

from typing import Literal

from undercroft.core.screen.message import Message, say

Characteristic = Literal["ws", "bs", "s", "t", "sp", "br", "int"]
Score = Literal[Characteristic, "w", "fate"]  # what a Hero's sheet lists, and training raises
Stat = Literal[
    Characteristic,
    "dice", "damage", "attacks", "move", "combat-move", "exploring-move", "traps", "party-traps",
    "surprise",
]  # fmt: skip
Trait = Literal[
    "caster", "fearsome", "sentry", "thief", "helpless", "long-reach", "two-handed", "metal",
    "flies", "fearless", "unbreathing",
    "one-handed", "lame", "cannot-move", "cannot-act", "asleep", "thrall", "aimless",
    "suffocating", "mending", "burning-hand", "free-spell", "unloaded",
    "wizardly", "reloads", "never-misses", "antidote", "flammable",
]  # fmt: skip
Moment = Literal[
    "chosen", "always", "turn-starts", "hits", "wounds", "wounded", "harmed", "slain",
    "spell-strikes",
]  # fmt: skip
Target = Literal[
    "self", "touch", "neighbour", "model", "allies", "body", "template", "section", "friends",
    "foes", "exit", "wall",
]  # fmt: skip
Until = Literal[
    "", "phase-ends", "turn-starts", "combat-ends", "exploring", "next-spell", "user-leaves",
    "for-good",
]  # fmt: skip
On = Literal["target", "user"]
Tone = Literal["plain", "quiet", "foe", "good"]

SCORES: tuple[Score, ...] = ("ws", "bs", "s", "t", "sp", "br", "int", "w", "fate")
CHARACTERISTICS: tuple[Characteristic, ...] = ("ws", "bs", "s", "t", "sp", "br", "int")
ONE_MODEL: tuple[Target, ...] = ("touch", "neighbour", "model", "body")
AROUND: tuple[Target, ...] = ("friends", "foes")  # all of them in sight and in range
UNAIMED: tuple[Target, ...] = ("self", "allies", *AROUND)
FOR_HEROES: tuple[Target, ...] = ("exit", "wall", "body")
DISABLING: tuple[Trait, ...] = ("asleep", "thrall")  # play would stop if they never ended

NAMES: dict[str, Message] = {
    "ws": say("Weapon Skill"),
    "bs": say("Bow Skill"),
    "s": say("Strength"),
    "t": say("Toughness"),
    "sp": say("Speed"),
    "br": say("Bravery"),
    "int": say("Intelligence"),
    "w": say("Wounds"),
    "fate": say("Fate"),
    "dice": say("Own damage dice"),
    "damage": say("Damage dice"),
    "attacks": say("Blows in an attack"),
    "move": say("Move"),
    "combat-move": say("Move in combat"),
    "exploring-move": say("Move when exploring"),
    "traps": say("Rolls against traps"),
    "party-traps": say("The party's rolls against traps"),
    "surprise": say("The roll for surprise"),
}
TRAITS: dict[Trait, Message] = {
    "caster": say("Uses wands, scrolls and components."),
    "fearsome": say("A foe in its death zone must test Bravery to act."),
    "sentry": say("Opens doors, and adds 1 to surprise."),
    "thief": say("Vanishes with half the gold after one turn."),
    "helpless": say("Can only be led."),
    "long-reach": say("Reaches diagonals."),
    "two-handed": say("Two-handed: no shield, but twice the criticals and fumbles."),
    "metal": say("Metal draws a shock trap."),
    "flies": say("In combat it flies over models, pits and chasms, and no death zone stops it."),
    "fearless": say("Never tests Bravery."),
    "unbreathing": say("Gas does it no harm."),
    "one-handed": say("No bows, two-handed weapons or spells of two components."),
    "lame": say("No shields or two-handed weapons."),
    "cannot-move": say("Cannot move."),
    "cannot-act": say("Cannot attack or cast."),
    "asleep": say("Counts as knocked out until waking."),
    "thrall": say("Moved by the game master."),
    "aimless": say("Does not attack."),
    "suffocating": say("Cannot run, and dies when the time is up."),
    "mending": say("Is about to be healed."),
    "burning-hand": say("Each hand-to-hand hit causes D12 Wounds."),
    "free-spell": say("Spells need no components."),
    "unloaded": say("Must reload before shooting."),
    "wizardly": say("Any calling may use it."),
    "reloads": say("Takes a turn to reload."),
    "never-misses": say("Never misses."),
    "antidote": say("Stops deadly poison."),
    "flammable": say("The town's fire watch may seize it."),
}
