"""How each of Advanced HeroQuest's rolls is called for, when people make it by hand."""

from collections.abc import Mapping

from undercroft.core.engine.dice import Die
from undercroft.core.engine.table import Seat
from undercroft.core.match.real_dice import Call, DiceWanted, Face, RollKind, numbered
from undercroft.games.advanced.catalogue import COUNTERS, D12, STAT_NAMES, STATS, TRAPS
from undercroft.games.advanced.rules import hazards, models, treasure
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.state import MASTER, Model, View
from undercroft.games.advanced.tables import TABLES

_LOTS = ("choice", "target", "victim", "name")  # among things that only the referee has listed
_LOOKED_UP = "The referee looks up the result."
# What the roller is doing, and the rule. The roll has a score to reach.
_TESTS = {
    "hit": ("attacks {other}", "AHQ-HTH-2"),
    "shoot": ("aims at {other}", "AHQ-RNG-2"),
    "spot": ("may spot the {trap}", "AHQ-SPOT-1"),
    "disarm": ("tries to disarm the {trap}", "AHQ-SPOT-4"),
    "leap": ("leaps the pit", "AHQ-TRAP-1"),
    "climb": ("tries to climb out of the pit", "AHQ-TRAP-1"),
    "pit": ("falls into the pit", "AHQ-TRAP-1"),
    "chasm": ("leaps the chasm", "AHQ-HAZ-4"),
    "hold-rope": ("tries to hold the rope", "AHQ-HAZ-4"),
    "dodge": ("dodges the falling blocks", TRAPS["blocks"].rule),
    "venom": ("is pricked by the spike", TRAPS["spike"].rule),
    "gas": ("tries to resist the gas", "AHQ-TRAP-6"),
    "lift": ("tries to lift the portcullis", "AHQ-TRAP-2"),
    "hack": ("hacks at the portcullis", "AHQ-TRAP-21"),
    "bravery": ("tests Bravery", "AHQ-COM-11"),
    "cast": ("tests Intelligence to strengthen the spell", "AHQ-HERO-2"),
    "revive": ("tests Intelligence to raise the dead", "AHQ-MAG-11"),
    "ward": ("tries to ward off the spell", "AHQ-TRE-7"),
    "key": ("tries the Bright Key on the wall", "AHQ-MAG-7"),
    "recover": ("looks for a spent missile", "AHQ-RNG-7"),
}
_MISHAPS = {"pit": "Hurt on", "venom": "Poisoned on"}
# Likewise, and what the number means.
_COUNTS = {
    "surprise": ("rolls for surprise", "The higher side wins; the Heroes win a tie.", "AHQ-SUR-1"),
    "run": ("runs", "That many squares more, but a 1 is a stumble.", "AHQ-COM-8"),
    "flaming-hand": ("strikes with the flaming hand", "It causes that many Wounds.", "AHQ-MAG-8"),
    "allies": ("calls up the wind", "It carries half that many allies.", "AHQ-MAG-10"),
    "sleep": ("falls asleep", "The sleep lasts that many turns.", "AHQ-HAZ-16"),
    "gold": ("counts the cache", f"Each pip is {treasure.GOLD_PER_PIP} gold crowns.", "AHQ-TRE-3"),
    "rats": (
        "fights the rats",
        f"That many die, and {hazards.RATS_BITE_ON} or less costs a Wound.",
        "AHQ-HAZ-7",
    ),
    "bats": ("drives off the bats", "It costs half that many Wounds, rounded up.", "AHQ-HAZ-7"),
    "bolts": (
        "looses the crossfire",
        "The higher it is, the more bolts strike.",
        TRAPS["crossfire"].rule,
    ),
    "charges": ("rolls for the treasure", "It holds that many charges.", "AHQ-TRE-6"),
    "counter": ("rolls for a dungeon counter", "A 1 or a 12 earns one.", "AHQ-EXP-6"),
    "mushrooms": ("counts the mushrooms", "That many grow here.", "AHQ-HAZ-9"),
}
# The tables that a Hero rolls on for himself.
_OWN_TABLES = {
    "secret-door": "searches for a secret door",
    "hidden-treasure": "searches for hidden treasure",
    "statue": "prises out the ruby",
    "trapdoor": "opens the trapdoor",
    "crypt": "searches the crypt",
    "mould": "disturbs the mould",
    "mushrooms": "eats a mushroom",
    "pool": "drinks from the pool",
    "magic-circle": "steps into the magic circle",
}
_OF_FIGURES = {"damage", *STATS, *_TESTS, *_COUNTS, *_OWN_TABLES} - {"counter", "charges"}


class AdvancedDice:
    def kinds(self, seat: Seat) -> Mapping[RollKind, str]:
        kinds: dict[RollKind, str] = {"dice": "Attacks, damage, tests and searches"}
        if seat == MASTER:
            kinds |= {"tables": "The game master's tables", "secret": "Dungeon counters"}
        return kinds

    def kind(self, die: Die, purpose: str) -> RollKind | None:
        if purpose in _LOTS:
            return None
        return "secret" if purpose == "draw" else "dice" if purpose in _OF_FIGURES else "tables"

    def call(self, view: View, wanted: DiceWanted) -> Call:
        if wanted.purpose == "draw":
            return _draw(view, wanted)
        roller = view.known.model(wanted.roller)
        who = names.the(roller.who, True) if roller else "The game master"
        if wanted.purpose in STATS or wanted.die != D12:
            stat = next((STAT_NAMES[s] for s in STATS if s == wanted.purpose), "gold")
            who, deed = "A new Hero", f"rolls for {stat}"
            text, rule = "The referee adds the rest.", "AHQ-HERO-3"
        else:
            deed, text, rule = _occasion(view, roller, wanted)
        faces = numbered(wanted.die, "d12-" if wanted.die == D12 else "")
        dice = wanted.die.name.upper() + "s" * (wanted.count > 1)
        return Call(f"{who} {deed}: roll {wanted.count} {dice}", wanted.count, faces, text, rule)


def _occasion(view: View, roller: Model | None, wanted: DiceWanted) -> tuple[str, str, str]:
    """What the roller is doing, what the dice will mean, and the rule."""
    purpose, about, needed = wanted.purpose, wanted.stakes.about, wanted.stakes.needed
    target = view.known.model(about)
    other = names.the(target.who) if target else "the target"
    if purpose == "damage":
        text = f"Each {_score(needed)} is a Wound, and each 12 adds a die."
        return f"rolls damage against {other}", text, "AHQ-HTH-6"
    if roller and purpose in _TESTS:
        deed, rule = _TESTS[purpose]
        deed = deed.format(other=other, trap=names.trap(about) if about in TRAPS else "trap")
        if purpose == "hit":
            return deed, _to_hit(roller, needed), rule
        score = f"{needed} or less" if wanted.stakes.under else _score(needed)
        return deed, f"{_MISHAPS.get(purpose, 'Needs')} {score}.", rule
    if roller and purpose in _OWN_TABLES:
        return _OWN_TABLES[purpose], _LOOKED_UP, TABLES[purpose].rule
    if purpose in _COUNTS:
        return _COUNTS[purpose]
    # A scenario's own rows are secret, so none are shown.
    return f"consults the table “{TABLES[purpose].name}”", _LOOKED_UP, TABLES[purpose].rule


def _score(least: int) -> str:
    return f"{least}{' or more' * (least < 12)}"


def _to_hit(striker: Model, needed: int) -> str:
    if models.is_two_handed(striker):
        return f"Needs {_score(max(needed, 3))}. 11 or 12 is a critical hit, and 1 or 2 a fumble."
    return f"Needs {_score(needed)}. A 12 is a critical hit, and a 1 a fumble."


def _draw(view: View, wanted: DiceWanted) -> Call:
    """What is left in the cup would tell what he holds, so nobody else is offered it."""
    left = dict.fromkeys(wanted.die.faces if view.hidden else ())
    faces = tuple(Face(n, names.COUNTERS[COUNTERS[n]], f"counter-{COUNTERS[n]}") for n in left)
    title = "The game master earns a dungeon counter: draw one"
    return Call(title, 1, faces, "Keep it from the Heroes.", "AHQ-DC-1")
