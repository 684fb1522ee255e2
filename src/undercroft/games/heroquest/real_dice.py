"""How each of HeroQuest's rolls is called for, when people make it by hand."""

from collections.abc import Mapping

from undercroft.core.engine.dice import D6, Die
from undercroft.core.engine.table import Seat
from undercroft.core.match.real_dice import Call, DiceWanted, Face, RollKind, numbered
from undercroft.core.screen.message import Message, Text, say, say_count, sentences, written
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.dice import (
    BLACK_SHIELD,
    BREAKS_ON,
    COMBAT_DIE,
    SAVES_ON,
    SKULL,
    WHITE_SHIELD,
)
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import traps
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, View
from undercroft.games.heroquest.vocabulary.quest_trigger import clause

_COMBAT_FACES = (
    Face(SKULL, say("Skull"), "die-skull"),
    Face(WHITE_SHIELD, say("White shield"), "die-white"),
    Face(BLACK_SHIELD, say("Black shield"), "die-black"),
)
_MOST_SIDES = 20  # of a die that anyone owns
_TRAP_RULES = {"spear": "HQ-TRAP-6", "falling-block": "HQ-TRAP-5", "furniture": "HQ-TRAP-8"}
# What the roller is doing, what the dice will mean, and the rule.
Occasion = tuple[Message, Text, str]
_PLAIN: dict[str, Occasion] = {
    "move": (say("{Who} moves"), say("The total is the most squares that he may go."), "HQ-MOVE-1"),
    "reroll": (say("{Who} tries one die again"), say("A skull is one more hit."), "HQ-ART-11"),
    "jump": (
        say("{Who} jumps a trap"),
        say("Any shield clears it. A skull springs it."),
        "HQ-JUMP-2",
    ),
    "heal": (say("{Who} is healed"), say("He regains that many Body Points."), "HQ-DECK-2"),
    "summon": (
        say("{Who} summons monsters"),
        say("The spell's table says what comes."),
        "HQ-FAQ-8",
    ),
    "lead": (say("{Who} is carried off"), say("The roll says where to."), "HQ-X-20"),
    "batter": (say("The dungeon strikes"), say("Each skull is a hit."), "HQ-X-21"),
    "pick": (say("{Who} rolls for a character"), say("The highest picks first."), "HQ-SET-2"),
}
_TRIES = {
    "opens_if": say("{Who} tries to open {it}"),
    "jump_if": say("{Who} tries to jump {it}"),
    "disarm_if": say("{Who} tries to disarm {it}"),
}


class HeroQuestDice:
    def kinds(self, seat: Seat) -> Mapping[RollKind, Text]:
        kinds: dict[RollKind, Text] = {"dice": say("Combat dice and red dice")}
        if seat != MASTER:
            kinds["cards"] = say("Treasure cards")
        return kinds

    def kind(self, die: Die, purpose: str) -> RollKind | None:
        if purpose == "secret":  # to stop for it would give a trigger away
            return None
        if purpose == "chance" and len(die.faces) > _MOST_SIDES:
            return None
        return "cards" if purpose == "treasure" else "dice"

    def call(self, view: View, wanted: DiceWanted) -> Call:
        known, count = view.known, wanted.count
        roller = known.hero(wanted.roller) or known.monster(wanted.roller)
        who = the(roller.who) if roller else wanted.roller.removeprefix("player:")
        if not roller and wanted.purpose != "pick":  # it rolls as it dies
            who = say("the monster")
        if wanted.purpose == "treasure":
            title = say("{Who} searches for treasure: draw a card", who=who)
            text = say(
                "Hazards and wandering monsters go back into the deck. Other cards stay out."
            )
            return Call(title, 1, _cards(known.catalogue, wanted.die), text, "HQ-LOOT-5")
        deed, meaning, rule = _PLAIN.get(wanted.purpose) or _occasion(known, roller, wanted)
        if wanted.die not in (COMBAT_DIE, D6):
            title = say("{deed}: roll a D{sides}", sides=len(wanted.die.faces))
            return Call(
                title.given(deed=deed.given(who=who)), 1, numbered(wanted.die), meaning, rule
            )
        if wanted.die == COMBAT_DIE:
            title = say_count(
                "{deed}: roll {count} combat die", "{deed}: roll {count} combat dice", count
            )
        else:
            title = say_count(
                "{deed}: roll {count} red die", "{deed}: roll {count} red dice", count
            )
        faces = _COMBAT_FACES if wanted.die == COMBAT_DIE else numbered(wanted.die, "die-")
        return Call(title.given(deed=deed.given(who=who)), count, faces, meaning, rule)


def _occasion(known: Known, roller: Figure | None, wanted: DiceWanted) -> Occasion:
    about, needed, catalogue = wanted.stakes.about, wanted.stakes.needed, known.catalogue
    other = known.figure(about)
    name = the(other.who) if other else say("the attacker")
    match wanted.purpose:
        case "attack":
            return (
                say("{Who} attacks {target}", target=name),
                say("Each skull is a hit."),
                "HQ-FIGHT-4",
            )
        case "defend":
            rolled = say("{Who} rolled {skulls}.", who=name, skulls=names.skulls(needed))
            blocks = (
                say("Each white shield blocks one.")
                if isinstance(roller, Hero)
                else say("Each black shield blocks one.")
            )
            return say("{Who} defends"), sentences(rolled, blocks), "HQ-FIGHT-4"
        case "trap":
            kind = catalogue.traps[about]
            trap = say("a trap in the furniture") if kind.is_in_furniture else kind.called("a")
            return (
                say("{Who} springs {trap}", trap=trap),
                say("Each skull costs 1 Body Point."),
                _TRAP_RULES[kind.role or ""],
            )
        case "disarm" if isinstance(roller, Hero):
            is_hard = traps.disarm_fails_on(roller) == SKULL
            text = (
                say("Only a skull springs it.")
                if is_hard
                else say("Only a black shield springs it.")
            )
            return say("{Who} tries to disarm a trap"), text, "HQ-DISARM-2"
        case "force":
            deed = say("{Who} tries to force {door}", door=catalogue.doors[about].called("the"))
            return deed, say("It takes {skulls}.", skulls=names.skulls(needed)), "HQ-X-22"
        case "smash":
            deed = say("{Who} attacks {target}", target=catalogue.furniture[about].called("the"))
            return deed, say("Each skull is a hit."), "HQ-X-22"
        case "withstand":
            deed = say("{Piece} takes the blow", piece=catalogue.furniture[about].called("the"))
            return deed, say("Each black shield blocks one."), "HQ-X-22"
        case "drift":
            deed = say("{Terrain} drifts", terrain=catalogue.terrain[about].called("the"))
            return (
                deed,
                say("1 is north, 2 east, 3 south and 4 west. On 5 or 6 it stays."),
                "HQ-X-19",
            )
        case "advance":
            kind_of = catalogue.terrain[about]
            deed = say("{Terrain} moves", terrain=kind_of.called("the"))
            return deed, catalogue.text(kind_of), "HQ-X-19"
        case "test" if needed:
            cause = catalogue.abilities.get(about)
            deed = (
                say("{Who} rolls against harm ({means})", means=cause.noun())
                if cause
                else say("{Who} rolls against harm")
            )
            return deed, say("Each skull costs a Body Point."), "HQ-PACK-2"
        case "test":
            return (
                say("{Who} is put to the test"),
                say("The quest counts the skulls."),
                "HQ-QUEST-5",
            )
        case "save":
            text = say_count(
                "It costs {count} Body Point, less 1 for each {face} or 6.",
                "It costs {count} Body Points, less 1 for each {face} or 6.",
                needed,
                face=SAVES_ON,
            )
            spell = catalogue.abilities.get(about)
            return (
                say("{Who} resists {spell}", spell=spell.noun() if spell else say("it")),
                text,
                "HQ-CAST-4",
            )
        case "against":
            deed = (
                say("{Who} rolls against Body")
                if about == "body"
                else say("{Who} rolls against Mind")
            )
            return deed, say("A {face} or lower passes.", face=needed), "HQ-X-8"
        case "chance" if about.partition(" ")[0] in _TRIES:
            key, _, id_ = about.partition(" ")
            tried = catalogue.doors[id_] if key == "opens_if" else catalogue.traps[id_]
            works = say("It works if {clause}.", clause=clause(getattr(tried, key), catalogue))
            rule = "HQ-X-22" if key == "opens_if" else "HQ-X-21"
            return _TRIES[key].given(it=tried.called("the")), works, rule
        case "chance":
            if not (ability := catalogue.abilities.get(about)):
                return say("{Who} trusts to luck"), "", "HQ-PACK-2"
            deed = say("{Who} rolls for {means}", means=ability.noun())
            return deed, catalogue.text(ability), ability.rule or "HQ-PACK-2"
        case "break":
            text = say("A die for each Mind Point. Any {face} ends the spell.", face=BREAKS_ON)
            if not about:
                return say("{Who} tries to break free"), text, "HQ-CAST-5"
            status = written(catalogue.statuses[about].name.lower())
            return (
                say("{Who} is {status}, and tries to break free", status=status),
                text,
                "HQ-CAST-5",
            )
    raise LookupError(f"no call for {wanted}")


def _cards(catalogue: Catalogue, deck: Die) -> tuple[Face, ...]:
    """Each kind that is left, once."""
    first = {catalogue.deck[number].id: number for number in reversed(deck.faces)}
    return tuple(_card(catalogue, number) for number in sorted(first.values()))


def _card(catalogue: Catalogue, number: int) -> Face:
    card = catalogue.deck[number]
    if card.item:
        return Face(number, card.noun(), card.art or names.item_art(catalogue.items[card.item]))
    if card.gold:
        return Face(number, say("{gold} gold", gold=card.gold), card.art or "item-gold")
    label = say("Hazard: {card}", card=written(card.name.lower())) if card.harms else card.noun()
    return Face(number, label, card.art or "note")
