"""Each event as a line of the log. Routine rolls are quiet."""

from typing import Literal, assert_never, cast

from undercroft.core.engine.events import Event
from undercroft.core.files.text import amount
from undercroft.core.screen.english import counted, upper_first
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import SPELLS, STAT_NAMES, Condition
from undercroft.games.advanced.rules.shopping import NEW_LIMB
from undercroft.games.advanced.scene import doings, names, results, throws
from undercroft.games.advanced.scene.names import Tone, company, goods, the, wounds
from undercroft.games.advanced.scene.shapes import centre
from undercroft.games.advanced.state import HEROES_SIDE, Who

# What is said of a model as a condition begins, and as it ends ("" if that needs no telling).
_CHANGES: dict[Condition, tuple[str, str, Tone]] = {
    "lost-hand": ("loses a hand", "has both hands again", "foe"),
    "lost-leg": ("loses a leg", "has both legs again", "foe"),
    "paralysed": ("is paralysed", "can move again", "foe"),
    "sickened": ("is sickened", "feels well again", "foe"),
    "maddened": ("goes mad", "is sane again", "foe"),
    "mindstolen": ("turns against the party", "is free of the mindstealer", "foe"),
    "asleep": ("falls asleep", "wakes", "foe"),
    "choking": ("is choking", "can breathe again", "foe"),
    "afraid": ("is frozen with fear", "", "foe"),
    "healing": ("begins to mend", "", "good"),
    "strength": ("grows stronger", "is no longer strengthened", "good"),
    "rash": ("comes out in a rash", "stops itching", "foe"),
    "fury": ("is filled with fury", "calms down", "good"),
    "haste": ("is quickened", "slows down", "good"),
    "dragon-armour": ("is covered in dragon scales", "sheds the dragon scales", "good"),
    "flaming-hand": ("has a hand of flame", "no longer has a hand of flame", "good"),
    "courage": ("fears nothing", "is no longer fearless", "good"),
    "fearsome": ("becomes a thing of terror", "is no longer fearsome", "plain"),
    "swift": ("is borne on the wind", "", "good"),
    "stilled": ("is held fast by the air", "", "plain"),
    "empowered": ("is charged with magic", "", "good"),
    "inspired": ("is inspired by the throne", "loses heart", "plain"),
    "unloaded": ("must reload", "", "quiet"),
}
_FALLS = {
    "knocked-out": "is knocked out",
    "slain": "is slain",
    "poisoned": "dies of the poison",
    "choked": "chokes to death",
    "chasm": "falls into the chasm, and is lost",
    "abandoned": "is left behind, and lost",
}
_BODY = (
    "The body and its goods stay where they fell. Escaping out of sight of them, or taking stairs"
    " without them, loses them for good."
)
_LEFT_BEHIND = "Any of the fallen who lie out of sight are lost for good, with their goods."
_SPRUNG = {
    "pit": "A pit opens under {}",
    "crossfire": "Bolts fly from the walls at {}",
    "portcullis": "A chain rattles above {}",
    "poison-dart": "A poison dart flies at {}",
    "blocks": "Stone blocks crash down on {}",
    "gas": "Gas billows out around {}",
    "mantrap": "A mantrap snaps shut on {}",
    "spike": "A spike shoots out at {}",
    "shock": "Lightning leaps at {}",
    "magic": "Runes flare up around {}",
    "fireball": "A fireball bursts over {}",
    "mindstealer": "A cold will reaches into the mind of {}",
    "guillotine": "A blade drops on the hand of {}",
    "alarm": "An alarm rings out, set off by {}",
}
_ROOMS = {"normal": "a room", "hazard": "a hazard room", "lair": "a lair", "quest": "a quest room"}
_ENDS = {
    "t-junction": "to a T-junction",
    "dead-end": "to a dead end",
    "right-turn": "and turns right",
    "left-turn": "and turns left",
    "stairs-down": "to stairs down",
    "stairs-out": "to stairs out",
}
_LAID = {
    "joined": "The way leads into a part of the dungeon already explored.",
    "walled-up": "The way is walled up.",
    "secret-door": "A secret door swings into view.",
    "quest-door": "With no other way on, a door to a quest room appears.",
    "door": "A door appears in the wall.",
}
_ARMED = {
    "square": "a Trap counter for a square",
    "new-square": "a Trap counter for the next untrodden square",
    "chest": "a Trap counter for a chest",
    "death": "a Fate counter to save a monster",
}
_FOUND = {"chest": "The chest holds", "room": "The search turns up", "bodies": "The bodies yield"}
_ENDINGS = {
    "treasure": "The Heroes bring the quest treasure home, and have won.",
    "fallen": "The last Hero has fallen.",
}


def line(event: Event) -> Line:
    """The event must be one of Advanced HeroQuest's."""
    return _line(cast(ev.AnyEvent, event))


def _line(event: ev.AnyEvent) -> Line:
    match event:
        case ev.Told(text):
            return Line(text, "tale")
        case ev.ExpeditionBegan(number):
            return Line(f"The party sets out on expedition {number}.", cue=Cue("reveal"))
        case ev.TurnBegan(turn, combat):
            return Line(f"Turn {turn}{': combat' * combat}", "heading")
        case ev.TableRolled():
            return results.line(event)
        case ev.Tested():
            return throws.tested(event)
        case ev.Counted():
            return throws.counted(event)
        case ev.RolledUp(who, rolled):
            detail = "\n".join(map(_working, rolled))
            return Line(f"{who.name} rolls {len(rolled)} dice.", detail=detail)
        case ev.SurpriseRolled():
            return throws.surprise(event)
        case ev.DamageRolled():
            return throws.damage(event)
        case ev.Did():
            return doings.line(event)
        case ev.FateSpent(who, on, count):
            gain = {"roll": "succeeds after all", "poison": "survives the poison"}.get(on)
            deed = f"spends a Fate Point, and {gain or f'is spared {wounds(count)}'}"
            return _does(who, deed, "good", Cue("heal", target=who.id, text="Fate"))
        case ev.Moved(who, path):
            cue = Cue("move", who.id, points=tuple(map(centre, path)))
            text = f"{the(who, True)} moves {names.squares(len(path) - 1)}."
            return Line(text if who.role == "monster" else "", "quiet", cue=cue)
        case ev.Placed():
            return Line()
        case ev.DoorMoved(who, opened):
            return _does(who, f"{'opens' if opened else 'shuts'} a door")
        case ev.Laid():
            return _laid(event)
        case ev.StairsTaken(0):
            return Line("The party climbs out of the dungeon, and returns to town.")
        case ev.StairsTaken(depth, down):
            text = f"The party {'goes down' if down else 'climbs'} to level {depth}."
            return Line(text, cue=Cue("reveal"))
        case ev.Met(monsters, how):
            return _met(monsters, how)
        case ev.Wounded(who, lost, left):
            text = f"{the(who, True)} loses {wounds(lost)}{f': {left} left' * (left > 0)}."
            cue = Cue("hurt", target=who.id, text=f"-{lost}")
            return Line(text if left > 0 or who.role == "hero" else "", _bad_for(who), cue=cue)
        case ev.Healed(who, gained):
            cue = Cue("heal", target=who.id, text=f"+{gained}" if gained else "")
            return _does(who, f"regains {wounds(gained) if gained else 'nothing'}", "good", cue)
        case ev.Fell(who, "abandoned") if who.role == "hero":
            return Line(f"{who.name} is left behind in the dungeon, and lost for good.", "tale")
        case ev.Fell(who, "slain" | "poisoned" | "choked" as how) if who.role == "hero":
            return Line(f"{who.name} {_FALLS[how]}.", "foe", detail=_BODY)
        case ev.Fell(who, how):
            return _does(who, _FALLS[how], _bad_for(who))
        case ev.EffectGained(who, "lost-hand" | "lost-leg" as limb) if who.role == "hero":
            text = f"{who.name} {_CHANGES[limb][0]}. {names.CONDITIONS[limb][1]}"
            return Line(f"{text} The town's healer asks {NEW_LIMB} gold for a new one.", "tale")
        case ev.EffectGained(who, kind, turns):
            deed, _, tone = _CHANGES[kind]
            text = f"{the(who, True)} {deed}" + f" for {amount(turns, 'turn')}" * (turns > 1) + "."
            tone = "plain" if who.role == "monster" else tone
            return Line(text, tone, detail=names.CONDITIONS[kind][1])
        case ev.EffectEnded(who, kind):
            return _does(who, _CHANGES[kind][1], "quiet") if _CHANGES[kind][1] else Line()
        case ev.SpellCast():
            return _cast(event)
        case ev.Trapped():
            return _trapped(event)
        case ev.Gained(who, gold, gear, giver):
            if not (things := goods(gold, gear)):
                return Line()
            if giver:
                return _does(giver, f"gives {things} to {the(who)}")
            return _does(who, f"takes {things}", "plain" if gear else "quiet")
        case ev.Found(where, gold, gear):
            things = goods(gold, gear)
            text = f"{_FOUND[where]} {things or 'nothing'}."
            return Line(text, "good" if things else "quiet")
        case ev.CombatEnded(escaped=True):
            return Line("The party has escaped.", "good", detail=_LEFT_BEHIND)
        case ev.CombatEnded():
            return Line("The fight is won.", "good")
        case ev.TookOver():
            text = "A game master takes over from the solo rules."
            return Line(text, detail="Counters are drawn on a 1 or 12 while the Heroes explore.")
        case ev.CounterDrawn(counter):
            if counter:
                return Line(f"The counter is: {names.COUNTERS[counter]}.", detail="Kept secret.")
            return Line("The game master draws a dungeon counter.", "foe")
        case ev.CounterArmed(armed, taken_back):
            deed = "takes back" if taken_back else "sets"
            return Line(f"The game master {deed} {_ARMED[armed.when]}.", detail="Kept secret.")
        case ev.CounterPlayed(counter, who):
            played = counted(1, f"{names.COUNTERS[counter]} counter")
            whom = f" {'on' if counter == 'trap' else 'for'} {the(who)}" if who else ""
            return Line(f"The game master plays {played}{whom}.", "foe")
        case ev.PortcullisDropped():
            return Line("The portcullis crashes down.", "foe")
        case ev.Ended(winner, reason):
            if reason == "called":
                return Line()  # the correction has said it
            won = winner == HEROES_SIDE
            gave_up = "The game master gives up." if won else "The Heroes give up."
            return Line(_ENDINGS.get(reason, gave_up), "good" if won else "foe")
        case _:
            assert_never(event)


def _does(who: Who, deed: str, tone: Tone = "plain", cue: Cue | None = None) -> Line:
    return Line(f"{the(who, True)} {deed}.", tone, cue=cue)


def _working(throw: ev.Throw) -> str:
    total = f"{throw.face} (D{throw.sides}) + {throw.added}"
    if throw.what == "gold":
        return f"Gold {throw.total}: {total}, times 10"
    return f"{STAT_NAMES[throw.what]} {throw.total}: {total}"


def _bad_for(who: Who) -> Tone:
    return "good" if who.role == "monster" else "foe"


def _laid(event: ev.Laid) -> Line:
    if event.what == "passage":
        doors = f" past {counted(event.doors, 'door')}" * (event.doors > 0)
        text = f"A passage runs on{doors} {_ENDS.get(event.sort, '')}".rstrip() + "."
    elif event.what == "room":
        doors = f", with {counted(event.doors, 'further door')}" * (event.doors > 0)
        text = f"Beyond is {_ROOMS[event.sort]}{doors}."
    else:
        text = _LAID[event.what]
    detail = "Cut short to fit the map." * event.cramped
    cue = Cue("reveal", points=(centre(event.at),))
    return Line(text, "good" if "door" in event.what else "plain", (), detail, cue)


def _met(monsters: tuple[Who, ...], how: str) -> Line:
    one = len(monsters) == 1
    deed = {
        "found": f"wait{'s' * one} here",
        "wandering": f"come{'s' * one} prowling",
        "spied": f"wait{'s' * one} there, unaware",
        "again": f"{'is' if one else 'are'} still here",
    }[how]
    return Line(f"{upper_first(company(monsters))} {deed}.", "foe", cue=Cue("reveal"))


def _cast(event: ev.SpellCast) -> Line:
    caster, target, spell = event.who, event.target, SPELLS[event.spell]
    points = tuple(map(centre, event.squares))
    if not caster:
        return Line(f"The trap casts {spell.name}.", "foe")
    on = f" on {the(target)}" if target and target != caster else ""
    source = f" from a {event.item.partition('-')[0]}" if event.item else ""
    kind: Literal["blast", "cast"] = "blast" if spell.aim == "template" else "cast"
    cue = Cue(kind, caster.id, target.id if target else "", points)
    tone: Tone = "foe" if caster.role == "monster" else "plain"
    return _does(caster, f"casts {spell.name}{on}{source}", tone, cue)


def _trapped(event: ev.Trapped) -> Line:
    who, trap = event.who, names.trap(event.trap)
    points = tuple(map(centre, event.squares))
    blast = Cue("blast", points=points) if points else None
    if not who:
        return Line("The fireball roams on, and strikes again.", "foe", cue=blast)
    match event.stage:
        case "found":
            return _does(who, f"comes upon {counted(1, trap)}", "foe")
        case "spotted":
            return Line(f"The {trap} is marked, and does not go off.", "quiet", cue=Cue("reveal"))
        case "disarmed":
            return Line(f"The {trap} is now harmless.", "good")
        case "harmless":
            return Line(f"The {trap} has no room to work here, and does nothing.")
        case "sprung":
            return Line(f"{_SPRUNG[event.trap].format(the(who))}.", "foe", cue=blast)
