"""How each of Warcry's rolls is called for, when people make it by hand."""

from collections.abc import Mapping

from undercroft.core.engine.dice import Die
from undercroft.core.engine.table import Seat
from undercroft.core.match.real_dice import Call, DiceWanted, RollKind, numbered
from undercroft.games.warcry.rules import effects, fighters, measuring, reactions
from undercroft.games.warcry.scene import names
from undercroft.games.warcry.state import State

_REACTS = f"{reactions.SUCCEEDS_ON} or more"
# What the roller is doing, what the dice will mean, and the rule.
_CALLS = {
    "roll-off": ("rolls off {prize}", "The higher wins. A tie is rolled again.", "WC-GEN-4"),
    "initiative": (
        "rolls for initiative",
        "More singles take the initiative. Dice that match pay for abilities.",
        "WC-RND-2",
    ),
    "attack": ("attacks {other}", "Each {score} hits, and a 6 is a critical hit.", "WC-ATK-4"),
    "take-cover": ("takes cover", f"Each {_REACTS} turns a critical hit into a hit.", "WC-REA-4"),
    "parting": ("strikes a parting blow", f"It lands on {_REACTS}.", "WC-REA-5"),
    "ability": ("uses an ability", "Each {score} does damage.", "WC-ABL-1"),
    "breach": (
        "batters the door",
        "Each 2 or more counts 1. It opens if they come to {needed}.",
        "WC-DAB-1",
    ),
    "push": ("pushes a foe", "Add Toughness {toughness}, and beat the foe's total.", "WC-DAB-3"),
    "resist": ("is pushed", "Add Toughness {toughness}. It falls if beaten.", "WC-DAB-3"),
    "harm": ("is hurt", "It takes that much damage.", "WC-ATK-5"),
    "impact": ("lands hard", "A 1 does 3 damage, and a 2 or 3 does 1.", "WC-FAL-1"),
    "fall": ("is struck near an edge", "It falls on a 1.", "WC-FAL-2"),
    "bridge": ("stops on a bridge", "On a 1 the bridge {fails}.", "WC-BRG-5"),
    "caskets": ("stops by the cursed caskets", "On a 1 it takes D6 damage.", "WC-FEA-2"),
    "door-trap": ("passes a trapped door", "On a 1 it takes D6 damage.", "WC-TWI-5"),
}


class WarcryDice:
    def kinds(self, seat: Seat) -> Mapping[RollKind, str]:
        return {"dice": "Initiative, attacks and all other dice"}

    def kind(self, die: Die, purpose: str) -> RollKind | None:
        """Lots are the referee's, and so are the cards that are drawn before play."""
        return "dice" if purpose in _CALLS else None

    def call(self, view: State, wanted: DiceWanted) -> Call:
        deed, text, rule = _CALLS[wanted.purpose]
        about, needed = wanted.stakes.about, wanted.stakes.needed
        roller, other = view.fighter(wanted.roller), view.fighter(about)
        facts: dict[str, object] = {
            "prize": names.ROLL_OFFS.get(about),
            "other": other and names.the(other),
            "score": f"{needed}{' or more' * (needed < 6)}",
        }
        if roller:
            place = measuring.bridge_under(view, roller.at)
            is_weak = place is not None and view.terrain.bridges[place].weakened
            facts["fails"] = "collapses" if is_weak else "is weakened"
            facts["toughness"] = fighters.toughness(view, roller)
            facts["needed"] = max(0, effects.BREACH_NEEDS - effects.breach_strength(roller))
        who = names.the(roller) if roller else names.side(wanted.seat)
        dice = "D6" + "s" * (wanted.count > 1)
        title = f"{who} {deed.format_map(facts)}: roll {wanted.count} {dice}"
        return Call(title, wanted.count, numbered(wanted.die, "die-"), text.format_map(facts), rule)
