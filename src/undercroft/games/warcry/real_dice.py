"""How each of Warcry's rolls is called for, when people make it by hand."""

from collections.abc import Mapping

from undercroft.core.engine.dice import Die
from undercroft.core.engine.table import Seat
from undercroft.core.match.real_dice import Call, DiceWanted, RollKind, numbered
from undercroft.core.screen.message import Argument, Text, say, say_count
from undercroft.games.warcry.rules import effects, fighters, measuring
from undercroft.games.warcry.scene import names
from undercroft.games.warcry.state import State

# What the roller is doing, what the dice will mean, and the rule.
_CALLS = {
    "roll-off": (
        say("{Who} rolls off {prize}"),
        say("The higher wins. A tie is rolled again."),
        "WC-GEN-4",
    ),
    "initiative": (
        say("{Who} rolls for initiative"),
        say("More singles take the initiative. Dice that match pay for abilities."),
        "WC-RND-2",
    ),
    "attack": (
        say("{Who} attacks {other}"),
        say("Each {score} hits, and a 6 is a critical hit."),
        "WC-ATK-4",
    ),
    "take-cover": (
        say("{Who} takes cover"),
        say("Each {score} turns a critical hit into a hit."),
        "WC-REA-4",
    ),
    "parting": (say("{Who} strikes a parting blow"), say("It lands on {score}."), "WC-REA-5"),
    "chance": (say("{Who} uses an ability"), say("It works on {score}."), "WC-ABL-1"),
    "ability": (say("{Who} uses an ability"), say("Each {score} does damage."), "WC-ABL-1"),
    "breach": (
        say("{Who} batters the door"),
        say("Each 2 or more counts 1. It opens if they come to {needed}."),
        "WC-DAB-1",
    ),
    "push": (
        say("{Who} pushes a foe"),
        say("Add Toughness {toughness}, and beat the foe's total."),
        "WC-DAB-3",
    ),
    "resist": (
        say("{Who} is pushed"),
        say("Add Toughness {toughness}. It falls if beaten."),
        "WC-DAB-3",
    ),
    "harm": (say("{Who} is hurt"), say("It takes that much damage."), "WC-ATK-5"),
    "impact": (say("{Who} lands hard"), say("A 1 does 3 damage, and a 2 or 3 does 1."), "WC-FAL-1"),
    "fall": (say("{Who} is struck near an edge"), say("It falls on a 1."), "WC-FAL-2"),
    "bridge": (say("{Who} stops on a bridge"), say("On a 1 the bridge is weakened."), "WC-BRG-5"),
    "caskets": (say("{Who} stops by {feature}"), say("On a 1 it takes D6 damage."), "WC-FEA-2"),
    "door-trap": (
        say("{Who} passes a trapped door"),
        say("On a 1 it takes D6 damage."),
        "WC-TWI-5",
    ),
}


class WarcryDice:
    def kinds(self, seat: Seat) -> Mapping[RollKind, Text]:
        return {"dice": say("Initiative, attacks and all other dice")}

    def kind(self, die: Die, purpose: str) -> RollKind | None:
        """Lots are the referee's, and so are the cards that are drawn before play."""
        return "dice" if purpose in _CALLS else None

    def call(self, view: State, wanted: DiceWanted) -> Call:
        deed, text, rule = _CALLS[wanted.purpose]
        about, needed = wanted.stakes.about, wanted.stakes.needed
        roller, other = view.fighter(wanted.roller), view.fighter(about)
        facts: dict[str, Argument] = {
            "who": roller.title if roller else names.side(wanted.seat),
            "prize": names.ROLL_OFFS.get(about, ""),
            "other": other.title if other else "",
            "feature": view.content.feature(about).noun("the")
            if wanted.purpose == "caskets"
            else "",
            "score": say("{score} or more", score=needed) if needed < 6 else needed,
        }
        if roller:
            place = measuring.bridge_under(view, roller.at) if wanted.purpose == "bridge" else None
            if place is not None and view.terrain.bridges[place].weakened:
                text = say("On a 1 the bridge collapses.")
            facts["toughness"] = fighters.toughness(view, roller)
            facts["needed"] = max(0, effects.BREACH_NEEDS - effects.breach_strength(roller))
        title = say_count(
            "{deed}: roll {count} D6",
            "{deed}: roll {count} D6s",
            wanted.count,
            deed=deed.given(**facts),
        )
        return Call(title, wanted.count, numbered(wanted.die, "die-"), text.given(**facts), rule)
