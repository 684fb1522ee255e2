"""How each of Advanced HeroQuest's rolls is called for, when people make it by hand."""

from collections.abc import Mapping

from undercroft.core.engine.dice import Die
from undercroft.core.engine.table import Seat
from undercroft.core.match.real_dice import Call, DiceWanted, Face, RollKind, numbered
from undercroft.core.screen.message import Message, Text, say, say_count
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dice import COUNTERS, D12
from undercroft.games.advanced.rules import hazards, treasure
from undercroft.games.advanced.scene import names, roll_log, table_log
from undercroft.games.advanced.state import MASTER, Model, View
from undercroft.games.advanced.vocabulary.ability import PACK_RULE
from undercroft.games.advanced.vocabulary.terms import NAMES, SCORES

_LOTS = ("choice", "target", "victim", "name")  # among things that only the referee has listed
_LOOKED_UP = say("The referee looks up the result.")
# What the roller is doing, and the rule. The roll has a score to reach.
_TESTS = {
    "hit": (say("{Who} attacks {other}"), "AHQ-HTH-2"),
    "shoot": (say("{Who} aims at {other}"), "AHQ-RNG-2"),
    "spot": (say("{Who} may spot {trap}"), "AHQ-SPOT-1"),
    "disarm": (say("{Who} tries to disarm {trap}"), "AHQ-SPOT-4"),
    "leap": (say("{Who} leaps the pit"), "AHQ-TRAP-1"),
    "climb": (say("{Who} tries to climb out of the pit"), "AHQ-TRAP-1"),
    "pit": (say("{Who} falls into the pit"), "AHQ-TRAP-1"),
    "chasm": (say("{Who} leaps the chasm"), "AHQ-HAZ-4"),
    "hold-rope": (say("{Who} tries to hold the rope"), "AHQ-HAZ-4"),
    "dodge": (say("{Who} dodges the falling blocks"), "AHQ-TRAP-7"),
    "venom": (say("{Who} is pricked by the spike"), "AHQ-TRAP-9"),
    "gas": (say("{Who} tries to resist the gas"), "AHQ-TRAP-6"),
    "lift": (say("{Who} tries to lift the portcullis"), "AHQ-TRAP-2"),
    "hack": (say("{Who} hacks at the portcullis"), "AHQ-TRAP-21"),
    "bravery": (say("{Who} tests Bravery"), "AHQ-COM-11"),
    "cast": (say("{Who} tests Intelligence to strengthen the spell"), "AHQ-HERO-2"),
    "revive": (say("{Who} tests Intelligence to raise the dead"), "AHQ-MAG-11"),
    "ward": (say("{Who} tries to ward off the spell"), "AHQ-TRE-7"),
    "key": (say("{Who} tries the Bright Key on the wall"), "AHQ-MAG-7"),
    "test": (say("{Who} takes a test"), PACK_RULE),
    "recover": (say("{Who} looks for a spent missile"), "AHQ-RNG-7"),
}
# Likewise, and what the number means.
_COUNTS: dict[str, tuple[Message, Text, str]] = {
    "surprise": (
        say("{Who} rolls for surprise"),
        say("The higher side wins; the Heroes win a tie."),
        "AHQ-SUR-1",
    ),
    "run": (say("{Who} runs"), say("That many squares more, but a 1 is a stumble."), "AHQ-COM-8"),
    "flaming-hand": (
        say("{Who} strikes with the flaming hand"),
        say("It causes that many Wounds."),
        "AHQ-MAG-8",
    ),
    "allies": (
        say("{Who} calls up the wind"),
        say("It carries half that many allies."),
        "AHQ-MAG-10",
    ),
    "sleep": (say("{Who} falls asleep"), say("The sleep lasts that many turns."), "AHQ-HAZ-16"),
    "gold": (
        say("{Who} counts the cache"),
        say("Each pip is {gold} gold crowns.", gold=treasure.GOLD_PER_PIP),
        "AHQ-TRE-3",
    ),
    "rats": (
        say("{Who} fights the rats"),
        say("That many die, and {number} or less costs a Wound.", number=hazards.RATS_BITE_ON),
        "AHQ-HAZ-7",
    ),
    "bats": (
        say("{Who} drives off the bats"),
        say("It costs half that many Wounds, rounded up."),
        "AHQ-HAZ-7",
    ),
    "bolts": (
        say("{Who} looses the crossfire"),
        say("The higher it is, the more bolts strike."),
        "AHQ-TRAP-5",
    ),
    "charges": (
        say("{Who} rolls for the treasure"),
        say("It holds that many charges."),
        "AHQ-TRE-6",
    ),
    "counter": (
        say("{Who} rolls for a dungeon counter"),
        say("A 1 or a 12 earns one."),
        "AHQ-EXP-6",
    ),
    "mushrooms": (say("{Who} counts the mushrooms"), say("That many grow here."), "AHQ-HAZ-9"),
}
# The tables that a Hero rolls on for himself: by what they serve, or by how their hazard works.
_OWN_TABLES = {
    "secret-door": say("{Who} searches for a secret door"),
    "hidden-treasure": say("{Who} searches for hidden treasure"),
    "statue": say("{Who} prises out the ruby"),
    "trapdoor": say("{Who} opens the trapdoor"),
    "crypt": say("{Who} searches the crypt"),
    "mould": say("{Who} disturbs {hazard}"),
    "mushrooms": say("{Who} eats a mushroom"),
    "pool": say("{Who} drinks from {hazard}"),
    "magic-circle": say("{Who} steps into {hazard}"),
}
_OF_FIGURES = {"damage", "ability", *SCORES, *_TESTS, *_COUNTS} - {"counter", "charges"}

_Occasion = tuple[Message, Text, str]  # what the roller is doing, what the dice mean, and the rule


class AdvancedDice:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._own_tables = {
            table.id: _OWN_TABLES[purpose]
            for purpose, table in catalogue.serving.items()
            if purpose in _OWN_TABLES
        } | {
            hazard.table: (
                say("{Who} tries {hazard}") if hazard.tried else _OWN_TABLES[hazard.works]
            ).given(hazard=hazard.thing("the"))
            for hazard in catalogue.hazards.values()
            if hazard.table and hazard.works in _OWN_TABLES
        }

    def kinds(self, seat: Seat) -> Mapping[RollKind, Text]:
        kinds: dict[RollKind, Text] = {"dice": say("Attacks, damage, tests and searches")}
        if seat == MASTER:
            kinds |= {"tables": say("The game master's tables"), "secret": say("Dungeon counters")}
        return kinds

    def kind(self, die: Die, purpose: str) -> RollKind | None:
        if purpose in _LOTS:
            return None
        is_own = purpose in _OF_FIGURES or purpose in self._own_tables
        return "secret" if purpose == "draw" else "dice" if is_own else "tables"

    def call(self, view: View, wanted: DiceWanted) -> Call:
        if wanted.purpose == "draw":
            return _draw(view, wanted)
        roller = view.known.model(wanted.roller)
        deed, text, rule = self._occasion(view, roller, wanted)
        title = say_count(
            "{deed}: roll {count} D{sides}",
            "{deed}: roll {count} D{sides}s",
            wanted.count,
            deed=deed.given(who=roller.noun("the") if roller else say("The game master")),
            sides=len(wanted.die.faces),
        )
        return Call(
            title,
            wanted.count,
            numbered(wanted.die, "d12-" if wanted.die == D12 else ""),
            text,
            rule,
        )

    def _occasion(self, view: View, roller: Model | None, wanted: DiceWanted) -> _Occasion:
        catalogue, purpose, about = self._catalogue, wanted.purpose, wanted.stakes.about
        target = view.known.model(about)
        other = target.noun("the") if target else say("the target")
        if purpose == "ability":
            ability = catalogue.abilities[about]
            deed = say("{Who} rolls for {power}", power=ability.noun())
            return deed, ability.words(catalogue), ability.rule
        if purpose == "joins":
            table = catalogue.tables[about]
            deed = say("{Who} rolls to see whether “{table}” is used", table=table.noun())
            return deed, table_log.joins(catalogue, table), "AHQ-X-6"
        if purpose == "test" and about in catalogue.abilities and roller:
            deed = say("{Who} takes a test for {power}", power=catalogue.abilities[about].noun())
            return deed, _needs(roller, wanted), PACK_RULE
        if purpose in SCORES or wanted.die != D12:
            deed = say("A new Hero rolls for {stat}", stat=NAMES.get(purpose, say("gold")))
            return deed, say("The referee adds the rest."), "AHQ-HERO-3"
        if purpose == "damage":
            text = say(
                "Each {score} is a Wound, and each 12 adds a die.",
                score=names.score(wanted.stakes.needed),
            )
            return say("{Who} rolls damage against {other}", other=other), text, "AHQ-HTH-6"
        if roller and purpose in _TESTS:
            deed, rule = _TESTS[purpose]
            trap = catalogue.traps[about].thing("the") if about in catalogue.traps else ""
            return deed.given(other=other, trap=trap), _needs(roller, wanted), rule
        if roller and purpose in self._own_tables:
            return self._own_tables[purpose], _LOOKED_UP, catalogue.tables[purpose].rule
        if purpose in _COUNTS:
            return _COUNTS[purpose]
        table = catalogue.tables[purpose]  # a scenario's own rows are secret, so none are shown
        return say("{Who} consults the table “{table}”", table=table.noun()), _LOOKED_UP, table.rule


def _needs(roller: Model, wanted: DiceWanted) -> Text:
    needed = wanted.stakes.needed
    if wanted.purpose in roll_log.MISHAPS:
        return roll_log.chance_of_mishap(wanted.purpose, needed)
    if wanted.purpose != "hit":
        return say("Needs {score}.", score=names.score(needed, wanted.stakes.under))
    if roller.has("two-handed"):
        return say(
            "Needs {score}. 11 or 12 is a critical hit, and 1 or 2 a fumble.",
            score=names.score(max(needed, 3)),
        )
    return say(
        "Needs {score}. A 12 is a critical hit, and a 1 a fumble.", score=names.score(needed)
    )


def _draw(view: View, wanted: DiceWanted) -> Call:
    """What is left in the cup would tell what he holds, so nobody else is offered it."""
    left = dict.fromkeys(wanted.die.faces if view.hidden else ())
    faces = tuple(Face(n, names.COUNTERS[COUNTERS[n]], f"counter-{COUNTERS[n]}") for n in left)
    title = say("The game master earns a dungeon counter: draw one")
    return Call(title, 1, faces, say("Keep it from the Heroes."), "AHQ-DC-1")
