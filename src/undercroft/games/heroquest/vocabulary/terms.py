"""HeroQuest's stats, traits and moments, and what each is called on a card."""

from typing import Annotated, Literal

from msgspec import Meta

from undercroft.core.content.auras import IN_REACH
from undercroft.core.screen.message import Message, say

Dice = Annotated[int, Meta(ge=0, le=20)]
Points = Annotated[int, Meta(ge=1, le=99)]
Gold = Annotated[int, Meta(ge=0, le=1_000_000)]

Stat = Literal["attack", "defend", "mind", "move"]  # a hero moves by red dice, a monster by squares
Trait = Literal[
    "swift", "passes-monsters", "passes-walls", "rooted", "extra-attack", "strikes-twice",
    "casts-twice", "stores-spell", "disarms", "disarms-well", "helpless", "obeys-master",
    "misses-turn", "undead",
]  # fmt: skip
Moment = Literal[
    "chosen", "always", "attacks", "rolls-attack", "wounds", "kills", "attacked", "wounded",
    "healed", "dies", "turn-start", "turn-end",
]  # fmt: skip
Until = Literal["", "attacks", "defends", "moves", "wounded", "turn-end", "used", "broken"]

STATS: dict[str, Message] = {
    "attack": say("Attack"),
    "defend": say("Defend"),
    "mind": say("Mind"),
    "move": say("Move"),
}
TRAITS: dict[str, Message] = {
    "swift": say("moves twice as far"),
    "passes-monsters": say("may pass through monsters"),
    "passes-walls": say("may cross walls"),
    "rooted": say("cannot move"),
    "extra-attack": say("may attack twice in a turn"),
    "strikes-twice": say("may strike again with the same weapon"),
    "casts-twice": say("may cast two different spells in a turn"),
    "stores-spell": say("can cast one spell twice"),
    "disarms": say("may disarm traps"),
    "disarms-well": say("disarms traps, and fails only on a black shield"),
    "helpless": say("cannot move, act or defend"),
    "obeys-master": say("is played by the Dark Master"),
    "misses-turn": say("misses a turn"),
    "undead": say("is undead"),
}
HARMFUL_TRAITS = frozenset({"rooted", "helpless", "obeys-master", "misses-turn"})
# These can be used up, one dose at a time.
SPENT_TRAITS = frozenset(
    {"swift", "passes-monsters", "passes-walls", "extra-attack", "misses-turn"}
)
WITH_ANOTHER = ("attacks", "rolls-attack", "wounds", "kills", "attacked")  # who is the target
MOMENTS: dict[str, Message] = {
    "attacks": say("Before it attacks: {then}"),
    "rolls-attack": say("When it has rolled to attack: {then}"),
    "wounds": say("When its attack wounds: {then}"),
    "kills": say("When its attack kills: {then}"),
    "attacked": say("When it has been attacked: {then}"),
    "wounded": say("When it is wounded: {then}"),
    "healed": say("When it is healed: {then}"),
    "dies": say("When it dies: {then}"),
    "turn-start": say("As its turn starts: {then}"),
    "turn-end": say("As its turn ends: {then}"),
}
DURATIONS: dict[str, Message] = {
    "": say("{Change}."),
    "attacks": say("{Change}, for the next attack."),
    "defends": say("{Change}, for the next defence."),
    "moves": say("{Change}, for the next move."),
    "wounded": say("{Change}, until wounded."),
    "turn-end": say("{Change}, until the end of its turn."),
    "used": say("{Change}, once."),
    "broken": say("{Change}, until it breaks free."),
    IN_REACH: say("{Change}, while in reach of the aura."),
}
