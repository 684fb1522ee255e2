"""How each of HeroQuest's rolls is called for, when people make it by hand."""

from collections.abc import Mapping

from undercroft.core.engine.dice import Die
from undercroft.core.engine.table import Seat
from undercroft.core.files.text import amount
from undercroft.core.match.real_dice import Call, DiceWanted, Face, RollKind, numbered
from undercroft.core.screen.english import counted
from undercroft.games.heroquest.catalogue import (
    BLACK_SHIELD,
    CHAOS_SPELLS,
    COMBAT_DIE,
    DECK,
    HERO_SPELLS,
    SKULL,
    WHITE_SHIELD,
    TreasureCard,
)
from undercroft.games.heroquest.rules import spells, traps
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, View

_COMBAT_FACES = {
    SKULL: Face(SKULL, "Skull", "die-skull"),
    WHITE_SHIELD: Face(WHITE_SHIELD, "White shield", "die-white"),
    BLACK_SHIELD: Face(BLACK_SHIELD, "Black shield", "die-black"),
}
_TRAPS = {
    "spear": ("a spear trap", "HQ-TRAP-6"),
    "falling-block": ("a falling block trap", "HQ-TRAP-5"),
    "furniture": ("a trap in the furniture", "HQ-TRAP-8"),
}


class HeroQuestDice:
    def kinds(self, seat: Seat) -> Mapping[RollKind, str]:
        kinds: dict[RollKind, str] = {"dice": "Combat dice and red dice"}
        if seat != MASTER:
            kinds["cards"] = "Treasure cards"
        return kinds

    def kind(self, die: Die, purpose: str) -> RollKind | None:
        if purpose == "secret":  # to stop for it would give a trigger away
            return None
        return "cards" if purpose == "treasure" else "dice"

    def call(self, view: View, wanted: DiceWanted) -> Call:
        roller = view.known.hero(wanted.roller) or view.known.monster(wanted.roller)
        who = names.the(roller.who, True) if roller else wanted.roller.removeprefix("player:")
        if wanted.purpose == "treasure":
            title = f"{who} searches for treasure: draw a card"
            text = "Hazards and wandering monsters go back into the deck. Other cards stay out."
            return Call(title, 1, _cards(wanted.die), text, "HQ-LOOT-5")
        deed, text, rule = _occasion(view.known, roller, wanted)
        is_combat = wanted.die == COMBAT_DIE
        faces = tuple(_COMBAT_FACES.values()) if is_combat else numbered(wanted.die, "die-")
        dice = f"{'combat' if is_combat else 'red'} {'die' if wanted.count == 1 else 'dice'}"
        return Call(f"{who} {deed}: roll {wanted.count} {dice}", wanted.count, faces, text, rule)


def _occasion(known: Known, roller: Figure | None, wanted: DiceWanted) -> tuple[str, str, str]:
    """What the roller is doing, what the dice will mean, and the rule."""
    about, needed = wanted.stakes.about, wanted.stakes.needed
    other = known.figure(about)
    match wanted.purpose:
        case "move":
            return "moves", "The total is the most squares that he may go.", "HQ-MOVE-1"
        case "attack" if other:
            return f"attacks {names.the(other.who)}", "Each skull is a hit.", "HQ-FIGHT-4"
        case "reroll":
            return "tries one die again", "A skull is one more hit.", "HQ-ART-11"
        case "defend" if other:
            shield = "white" if isinstance(roller, Hero) else "black"
            text = f"{names.the(other.who, True)} rolled {counted(needed, 'skull')}."
            return "defends", f"{text} Each {shield} shield blocks one.", "HQ-FIGHT-4"
        case "trap":
            trap, rule = _TRAPS[about]
            return f"springs {trap}", "Each skull costs 1 Body Point.", rule
        case "jump":
            return "jumps a trap", "Any shield clears it. A skull springs it.", "HQ-JUMP-2"
        case "disarm" if isinstance(roller, Hero):
            face = _COMBAT_FACES[traps.disarm_fails_on(roller)].label.lower()
            return "tries to disarm a trap", f"Only a {face} springs it.", "HQ-DISARM-2"
        case "heal":
            return "drinks a potion", "He regains that many Body Points.", "HQ-DECK-2"
        case "save":
            harm = amount(needed, "Body Point")
            text = f"It costs {harm}, less 1 for each {spells.SAVES_ON} or 6."
            return f"resists {(HERO_SPELLS | CHAOS_SPELLS)[about].name}", text, "HQ-CAST-4"
        case "break":
            state = next(told[0] for key, told in names.CONDITIONS.items() if key == about)
            text = f"A die for each Mind Point. Any {spells.BREAKS_ON} ends the spell."
            return f"is {state.lower()}, and tries to break free", text, "HQ-CAST-5"
        case "summon":
            return "summons monsters", "The spell's table says what comes.", "HQ-FAQ-8"
        case "test":
            return "is put to the test", "The quest counts the skulls.", "HQ-QUEST-5"
        case "pick":
            return "rolls for a character", "The highest picks first.", "HQ-SET-2"
    raise LookupError(f"no call for {wanted}")


def _cards(deck: Die) -> tuple[Face, ...]:
    """Each kind that is left, once."""
    first = {DECK[number].id: number for number in reversed(deck.faces)}
    return tuple(_card(number, DECK[number]) for number in sorted(first.values()))


def _card(number: int, card: TreasureCard) -> Face:
    if card.gold:
        return Face(number, f"{card.gold} gold", "item-gold")
    if card.item:
        return Face(number, card.name, f"item-{card.item}")
    if card.wandering:
        return Face(number, card.name, "master")
    art = "trap-pit" if card.id == "pit" else "trap-spear"
    return Face(number, f"Hazard: {card.name.lower()}", art)
