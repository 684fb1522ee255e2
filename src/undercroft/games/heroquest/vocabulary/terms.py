"""HeroQuest's stats, traits and moments, and what each is called on a card."""

from typing import Annotated, Literal

from msgspec import Meta

from undercroft.core.content.auras import IN_REACH
from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.message import Message, say

Dice = Annotated[int, Meta(ge=0, le=20)]
Points = Annotated[int, Meta(ge=1, le=99)]
Gold = Annotated[int, Meta(ge=0, le=1_000_000)]

Stat = Literal[
    "attack", "defend", "mind", "move", "light"
]  # a hero moves by red dice, a monster by squares
Trait = Literal[
    "swift", "passes-monsters", "passes-walls", "rooted", "extra-attack", "strikes-twice",
    "casts-twice", "stores-spell", "disarms", "disarms-well", "helpless", "obeys-master",
    "misses-turn", "undead", "no-spells", "shocked", "sure-footed", "sees-in-dark",
    "shoots", "strikes-diagonally", "passes-heroes", "bound", "dormant", "unharmable",
]  # fmt: skip
Moment = Literal[
    "chosen", "always", "attacks", "rolls-attack", "wounds", "kills", "attacked", "wounded",
    "healed", "dies", "turn-start", "turn-end", "defends", "would-be-wounded", "shocked", "moves",
    "casts", "spell-on-it",
]  # fmt: skip
Tested = Literal["body", "mind"]
Beaten = Literal["body", "full-body", "mind"]
Until = Literal["", "attacks", "defends", "moves", "wounded", "turn-end", "used", "broken"]

STATS: dict[str, Message] = {
    "attack": say("Attack"),
    "defend": say("Defend"),
    "mind": say("Mind"),
    "move": say("Move"),
    "light": say("Light"),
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
    "sure-footed": say("is not troubled by bad footing"),
    "sees-in-dark": say("sees in the dark"),
    "no-spells": say("cannot cast spells"),
    "shocked": say("is in shock"),
    "shoots": say("may attack any foe in sight"),
    "strikes-diagonally": say("may strike diagonally"),
    "passes-heroes": say("may pass through heroes"),
    "bound": say("never leaves its room"),
    "dormant": say("lies dormant"),
    "unharmable": say("cannot be harmed"),
}
HARMFUL_TRAITS = frozenset({"rooted", "helpless", "obeys-master", "misses-turn", "shocked"})
# These can be used up, one dose at a time.
SPENT_TRAITS = frozenset(
    {"swift", "passes-monsters", "passes-walls", "extra-attack", "misses-turn"}
)
SHOCK = Lasting(trait="shocked")  # at 0 Mind, and what it comes to (HQ-X-8)
IN_SHOCK = (Lasting(stat="attack", to=1), Lasting(stat="defend", by=-1), Lasting(trait="no-spells"))
UNDER_ATTACK = ("defends", "attacked")
# At these there is another figure, who is the target.
WITH_ANOTHER = ("attacks", "rolls-attack", "wounds", "kills", *UNDER_ATTACK, "casts", "spell-on-it")
# The rules announce these only in a game where something may wait for them.
RARE_MOMENTS = ("defends", "would-be-wounded", "moves", "casts", "spell-on-it")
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
    "defends": say("Before it rolls to defend: {then}"),
    "would-be-wounded": say("When it would be wounded: {then}"),
    "shocked": say("When it loses its last Mind Point: {then}"),
    "moves": say("When it has moved: {then}"),
    "casts": say("When it has cast a spell: {then}"),
    "spell-on-it": say("When a spell has been cast on it: {then}"),
}
ANOTHERS_MOMENTS: dict[str, Message] = {
    "attacks": say("Before {who} attacks: {then}"),
    "rolls-attack": say("When {who} has rolled to attack: {then}"),
    "wounds": say("When {who} wounds with an attack: {then}"),
    "kills": say("When {who} kills with an attack: {then}"),
    "attacked": say("When {who} has been attacked: {then}"),
    "wounded": say("When {who} is wounded: {then}"),
    "healed": say("When {who} is healed: {then}"),
    "dies": say("When {who} dies: {then}"),
    "turn-start": say("When {who} starts a turn: {then}"),
    "turn-end": say("When {who} ends a turn: {then}"),
    "defends": say("Before {who} rolls to defend: {then}"),
    "would-be-wounded": say("When {who} would be wounded: {then}"),
    "shocked": say("When {who} loses the last Mind Point: {then}"),
    "moves": say("When {who} has come there by a move: {then}"),
    "casts": say("When {who} has cast a spell: {then}"),
    "spell-on-it": say("When a spell has been cast on {who}: {then}"),
}
LET_GO = "let-go"  # the `until` of a hold
UNENDING = "unending"  # only for describing: no `until`, in an ability that is not always on
DURATIONS: dict[str, Message] = {
    "": say("{Change}."),
    UNENDING: say("{Change}, for the rest of the quest."),
    "attacks": say("{Change}, for the next attack."),
    "defends": say("{Change}, for the next defence."),
    "moves": say("{Change}, for the next move."),
    "wounded": say("{Change}, until wounded."),
    "turn-end": say("{Change}, until the end of its turn."),
    "used": say("{Change}, once."),
    "broken": say("{Change}, until it breaks free."),
    LET_GO: say("{Change}, until its holder is wounded or is no longer adjacent."),
    IN_REACH: say("{Change}, while in reach of the aura."),
}
