"""Each event as a line of the log. Routine rolls are quiet."""

from typing import Literal, assert_never, cast

from undercroft.core.engine.events import Event
from undercroft.core.screen.message import (
    Message,
    Text,
    listed,
    say,
    say_count,
    sentences,
    written,
)
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import Status, in_words, told
from undercroft.games.advanced.lists import HOLDERS
from undercroft.games.advanced.scene import (
    action_log,
    glossary,
    goal_words,
    names,
    roll_log,
    table_log,
)
from undercroft.games.advanced.scene.names import only, wounds
from undercroft.games.advanced.scene.shapes import centre
from undercroft.games.advanced.state import HEROES_SIDE, Lasting, Who
from undercroft.games.advanced.vocabulary.ability import Ability, Spell
from undercroft.games.advanced.vocabulary.terms import NAMES, Tone

_FALLS = {
    "knocked-out": say("{Who} is knocked out."),
    "slain": say("{Who} is slain."),
    "poisoned": say("{Who} dies of the poison."),
    "choked": say("{Who} chokes to death."),
    "chasm": say("{Who} falls into the chasm, and is lost."),
    "abandoned": say("{Who} is left behind, and lost."),
}
_BODY = say(
    "The body and its goods stay where they fell. Escaping out of sight of them, or taking stairs"
    " without them, loses them for good."
)
_LEFT_BEHIND = say("Any of the fallen who lie out of sight are lost for good, with their goods.")
_ROOMS = {
    "normal": say("a room"),
    "hazard": say("a hazard room"),
    "lair": say("a lair"),
    "quest": say("a quest room"),
}
# With no doors, and with some.
_PASSAGES = {
    "t-junction": (
        say("A passage runs on to a T-junction."),
        say("A passage runs on past {doors} to a T-junction."),
    ),
    "dead-end": (
        say("A passage runs on to a dead end."),
        say("A passage runs on past {doors} to a dead end."),
    ),
    "right-turn": (
        say("A passage runs on and turns right."),
        say("A passage runs on past {doors} and turns right."),
    ),
    "left-turn": (
        say("A passage runs on and turns left."),
        say("A passage runs on past {doors} and turns left."),
    ),
    "stairs-down": (
        say("A passage runs on to stairs down."),
        say("A passage runs on past {doors} to stairs down."),
    ),
    "stairs-out": (
        say("A passage runs on to stairs out."),
        say("A passage runs on past {doors} to stairs out."),
    ),
}
_LAID = {
    "joined": say("The way leads into a part of the dungeon already explored."),
    "walled-up": say("The way is walled up."),
    "secret-door": say("A secret door swings into view."),
    "quest-door": say("With no other way on, a door to a quest room appears."),
    "door": say("A door appears in the wall."),
}
_ARMED = {
    "square": say("a Trap counter for a square"),
    "new-square": say("a Trap counter for the next untrodden square"),
    "chest": say("a Trap counter for a chest"),
    "death": say("a Fate counter to save a monster"),
}
_FOUND = {
    "chest": say("The chest holds {goods}."),
    "room": say("The search turns up {goods}."),
    "bodies": say("The bodies yield {goods}."),
    "trigger": say("The party finds {goods}."),
}
_PLAYED = {
    "trap": say("The game master plays a Trap counter."),
    "wandering": say("The game master plays a Wandering Monsters counter."),
    "ambush": say("The game master plays an Ambush counter."),
    "character": say("The game master plays a Character counter."),
    "escape": say("The game master plays an Escape counter for {who}."),
    "fate": say("The game master plays a Fate counter for {who}."),
}
_FATE = {
    "roll": say("{Who} spends a Fate Point, and succeeds after all."),
    "poison": say("{Who} spends a Fate Point, and survives the poison."),
    "wounds": say("{Who} spends a Fate Point, and is spared {wounds}."),
}
_ENDINGS = {
    "treasure": say("The Heroes bring the quest treasure home, and have won."),
    "fallen": say("The last Hero has fallen."),
    "goals": say("The Heroes have done what they came for, and have won."),
    "bereft": say("One who was to be rescued is lost, and the quest with them."),
    "late": say("The time has run out."),
}


def line(catalogue: Catalogue, event: Event) -> Line:
    """The event must be one of Advanced HeroQuest's."""
    return _line(catalogue, cast(ev.AnyEvent, event))


def _line(catalogue: Catalogue, event: ev.AnyEvent) -> Line:
    def the(who: Who | None) -> Text:
        return who.noun(catalogue, "the") if who else ""

    text: Text
    match event:
        case ev.Told():
            return Line(written(event.text), "tale")
        case ev.ExpeditionBegan(number):
            return Line(
                say("The party sets out on expedition {number}.", number=number), cue=Cue("reveal")
            )
        case ev.TurnBegan(turn, combat):
            return Line(
                say("Turn {turn}: combat", turn=turn) if combat else say("Turn {turn}", turn=turn),
                "heading",
            )
        case ev.TableRolled():
            return table_log.line(catalogue, event)
        case ev.TableJoined():
            return table_log.joined(catalogue, event)
        case ev.Tested():
            return roll_log.tested(catalogue, event)
        case ev.Counted():
            return roll_log.counted(catalogue, event)
        case ev.RolledUp(who, rolled):
            text = say_count(
                "{Who} rolls {count} die.", "{Who} rolls {count} dice.", len(rolled), who=the(who)
            )
            return Line(text, detail=listed(map(_working, rolled), "\n"))
        case ev.SurpriseRolled():
            return roll_log.surprise(catalogue, event)
        case ev.DamageRolled():
            return roll_log.damage(catalogue, event)
        case ev.Did():
            return action_log.line(catalogue, event)
        case ev.FateSpent(who, on, count):
            text = _FATE[on].given(who=the(who), wounds=wounds(count))
            return Line(text, "good", cue=Cue("heal", target=who.id, text=say("Fate")))
        case ev.Moved(who, path):
            cue = Cue("move", who.id, points=tuple(map(centre, path)))
            text = say("{Who} moves {squares}.", who=the(who), squares=names.squares(len(path) - 1))
            return Line(text if who.role == "monster" else "", "quiet", cue=cue)
        case ev.Placed():
            return Line()
        case ev.DoorMoved(who, opened):
            return Line(
                (say("{Who} opens a door.") if opened else say("{Who} shuts a door.")).given(
                    who=the(who)
                )
            )
        case ev.Laid():
            return _laid(event)
        case ev.SectionLaid():
            return _designed(event)
        case ev.Triggered():
            return Line()
        case ev.NothingFound(at):
            return Line(say("The wall is solid.") if at == "wall" else say("Nothing happens."))
        case ev.GoalMet():
            return Line(goal_words.met(catalogue, event), "good")
        case ev.CountBegan(turns):
            text = say("The party has {turns} to get out.", turns=names.turns(turns))
            return Line(text, "tale")
        case ev.StairsTaken(0):
            return Line(say("The party climbs out of the dungeon, and returns to town."))
        case ev.StairsTaken(depth, down):
            text = (
                say("The party goes down to level {depth}.", depth=depth)
                if down
                else say("The party climbs to level {depth}.", depth=depth)
            )
            return Line(text, cue=Cue("reveal"))
        case ev.Met(monsters, how):
            company = names.company(catalogue, [each.kind for each in monsters])
            return Line(_met(how, len(monsters)).given(monsters=company), "foe", cue=Cue("reveal"))
        case ev.Wounded(who, lost, left):
            loses = (
                say("{Who} loses {wounds}: {left} left.")
                if left > 0
                else say("{Who} loses {wounds}.")
            )
            text = loses.given(who=the(who), wounds=wounds(lost), left=left)
            cue = Cue("hurt", target=who.id, text=f"-{lost}")
            return Line(text if left > 0 or who.role == "hero" else "", _bad_for(who), cue=cue)
        case ev.Healed(who, gained):
            cue = Cue("heal", target=who.id, text=f"+{gained}" if gained else "")
            regains = say("{Who} regains {wounds}.") if gained else say("{Who} regains nothing.")
            return Line(regains.given(who=the(who), wounds=wounds(gained)), "good", cue=cue)
        case ev.Fell(who, "abandoned") if who.role == "hero":
            return Line(
                say("{Who} is left behind in the dungeon, and lost for good.", who=the(who)), "tale"
            )
        case ev.Fell(who, how):
            leaves_body = who.role == "hero" and how in ("slain", "poisoned", "choked")
            return Line(
                _FALLS[how].given(who=the(who)), _bad_for(who), detail=_BODY if leaves_body else ""
            )
        case ev.StatusGained():
            return _gained(catalogue, event)
        case ev.StatusEnded(who, "", source):
            name = catalogue.abilities[source].noun()
            return Line(say("{Name} wears off {who}.", name=name, who=the(who)), "quiet")
        case ev.StatusEnded(who, name):
            status = catalogue.statuses[name]
            usual = (
                ""
                if status.begins
                else say("{Name} wears off {who}.", name=status.noun(), who=the(who))
            )
            text = told(status.ends, the(who)) or usual
            return Line(text, "quiet") if text else Line()
        case ev.PowerUsed(who, name):
            power = catalogue.abilities[name]
            text = say("{Who} uses {spell}.", who=the(who), spell=power.noun())
            return Line(
                text, "foe" if who.role == "monster" else "good", detail=power.words(catalogue)
            )
        case ev.SpellCast():
            return _cast(catalogue, event)
        case ev.Trapped():
            return _trapped(catalogue, event)
        case ev.Gained(who, gold, gear, giver):
            if not (things := names.goods(catalogue, gold, gear)):
                return Line()
            if giver:
                return Line(
                    say(
                        "{Giver} gives {goods} to {who}.",
                        giver=the(giver),
                        goods=things,
                        who=the(who),
                    )
                )
            return Line(
                say("{Who} takes {goods}.", who=the(who), goods=things),
                "plain" if gear else "quiet",
            )
        case ev.Found(where, gold, gear):
            things = names.goods(catalogue, gold, gear)
            return Line(
                _FOUND[where].given(goods=things or say("nothing")), "good" if things else "quiet"
            )
        case ev.CombatEnded(escaped=True):
            return Line(say("The party has escaped."), "good", detail=_LEFT_BEHIND)
        case ev.CombatEnded():
            return Line(say("The fight is won."), "good")
        case ev.TookOver():
            text = say("A game master takes over from the solo rules.")
            return Line(
                text, detail=say("Counters are drawn on a 1 or 12 while the Heroes explore.")
            )
        case ev.CounterDrawn(counter):
            if counter:
                text = say("The counter is: {counter}.", counter=names.COUNTERS[counter])
                return Line(text, detail=say("Kept secret."))
            return Line(say("The game master draws a dungeon counter."), "foe")
        case ev.CounterArmed(armed, taken_back):
            deed = (
                say("The game master takes back {counter}.")
                if taken_back
                else say("The game master sets {counter}.")
            )
            return Line(deed.given(counter=_ARMED[armed.when]), detail=say("Kept secret."))
        case ev.CounterPlayed(counter, who):
            return Line(_PLAYED[counter].given(who=the(who)), "foe")
        case ev.PortcullisDropped():
            return Line(say("The portcullis crashes down."), "foe")
        case ev.Ended(winner, reason):
            if reason == "called":
                return Line()  # the correction has said it
            won = winner == HEROES_SIDE
            if reason == "fated":
                text = say("The Heroes have won.") if won else say("The quest is lost.")
                return Line(text, "good" if won else "foe")
            gave_up = say("The game master gives up.") if won else say("The Heroes give up.")
            return Line(_ENDINGS.get(reason, gave_up), "good" if won else "foe")
        case _:
            assert_never(event)


def _working(throw: ev.Throw) -> Text:
    if throw.what == "gold":
        working = say("Gold {total}: {face} (D{sides}) + {added}, times 10")
    else:
        working = say("{stat} {total}: {face} (D{sides}) + {added}", stat=NAMES[throw.what])
    return working.given(total=throw.total, face=throw.face, sides=throw.sides, added=throw.added)


def _bad_for(who: Who) -> Tone:
    return "good" if who.role == "monster" else "foe"


def _gained(catalogue: Catalogue, event: ev.StatusGained) -> Line:
    who, turns = event.who.noun(catalogue, "the"), names.turns(event.turns)
    entry, effect = glossary.lasting(catalogue, Lasting(status=event.status, source=event.source))
    text: Text = say("{Who} is under {name}.", who=who, name=entry.noun())
    lasts = only(say("It lasts {turns}.", turns=turns), event.turns > 1)
    if not isinstance(entry, Status):
        return Line(sentences(text, *lasts), detail=effect)
    text = told(entry.begins, who) or text
    if entry.cure and event.who.role == "hero":
        cure = say("The town's healer asks {gold} gold for a new one.", gold=entry.cure)
        if not {"one-handed", "lame"} & {*entry.traits}:
            cure = say("The town's healer asks {gold} gold to end it.", gold=entry.cure)
        return Line(sentences(text, effect, cure), "tale")
    text = told(entry.timed, who, turns) if lasts and entry.timed else sentences(text, *lasts)
    tone: Tone = entry.tone or ("foe" if entry.bane else "good")
    return Line(text, "plain" if event.who.role == "monster" else tone, detail=effect)


def _laid(event: ev.Laid) -> Line:
    number = in_words(event.doors)
    if event.what == "passage":
        text = _PASSAGES[event.sort][event.doors > 0].given(
            doors=say_count("a door", "{number} doors", event.doors, number=number)
        )
    elif event.what == "room":
        text = say("Beyond is {room}, with {doors}.") if event.doors else say("Beyond is {room}.")
        text = text.given(
            room=_ROOMS[event.sort],
            doors=say_count("a further door", "{number} further doors", event.doors, number=number),
        )
    else:
        text = _LAID[event.what]
    detail: Text = say("Cut short to fit the map.") if event.cramped else ""
    if event.barred:
        detail = sentences(say("No rolled stairs lead down from this level."), detail)
    cue = Cue("reveal", points=(centre(event.at),))
    return Line(text, "good" if "door" in event.what else "plain", (), detail, cue)


def _designed(event: ev.SectionLaid) -> Line:
    if event.kind == "stairs" and not event.name:
        return Line(cue=Cue("reveal", points=(centre(event.at),)))
    usual = {"room": say("a room"), "junction": say("a junction")}.get(event.kind, say("a passage"))
    text = say("The party sees {room}, with {doors}.")
    text = text if event.doors else say("The party sees {room}.")
    doors = say_count("a door", "{number} doors", event.doors, number=in_words(event.doors))
    text = text.given(room=written(event.name) or usual, doors=doors)
    tone: Tone = "plain" if event.name or event.doors or event.kind == "room" else "quiet"
    return Line(text, tone, cue=Cue("reveal", points=(centre(event.at),)))


def _met(how: str, count: int) -> Message:
    match how:
        case "found":
            return say_count("{Monsters} waits here.", "{Monsters} wait here.", count)
        case "wandering":
            return say_count("{Monsters} comes prowling.", "{Monsters} come prowling.", count)
        case "spied":
            return say_count(
                "{Monsters} waits there, unaware.", "{Monsters} wait there, unaware.", count
            )
    return say_count("{Monsters} is still here.", "{Monsters} are still here.", count)


def _cast(catalogue: Catalogue, event: ev.SpellCast) -> Line:
    caster, target = event.who, event.target
    spell: Ability = catalogue.abilities[event.spell]
    if not caster:
        return Line(say("The trap casts {spell}.", spell=spell.noun()), "foe")
    is_aimed = target is not None and target != caster
    if event.item and isinstance(spell, Spell):
        item = catalogue.items[event.item]
        source = table_log.treasure(item.kind) if item.kind in HOLDERS else item.thing("a")
        text = (
            say("{Who} casts {spell} on {target} from {item}.")
            if is_aimed
            else say("{Who} casts {spell} from {item}.")
        )
        text = text.given(item=source)
    elif isinstance(spell, Spell):
        text = say("{Who} casts {spell} on {target}.") if is_aimed else say("{Who} casts {spell}.")
    else:
        text = say("{Who} uses {spell} on {target}.") if is_aimed else say("{Who} uses {spell}.")
    text = text.given(
        who=caster.noun(catalogue, "the"),
        spell=spell.noun(),
        target=target.noun(catalogue, "the") if target else "",
    )
    kind: Literal["blast", "cast"] = "blast" if spell.target == "template" else "cast"
    cue = Cue(kind, caster.id, target.id if target else "", tuple(map(centre, event.squares)))
    return Line(text, "foe" if caster.role == "monster" else "plain", cue=cue)


def _trapped(catalogue: Catalogue, event: ev.Trapped) -> Line:
    entry = catalogue.traps[event.trap]
    points = tuple(map(centre, event.squares))
    blast = Cue("blast", points=points) if points else None
    if not event.who:
        return Line(say("The fireball roams on, and strikes again."), "foe", cue=blast)
    who, trap = event.who.noun(catalogue, "the"), entry.thing("the")
    match event.stage:
        case "found":
            return Line(say("{Who} comes upon {trap}.", who=who, trap=entry.thing("a")), "foe")
        case "spotted":
            return Line(
                say("{Trap} is marked, and does not go off.", trap=trap), "quiet", cue=Cue("reveal")
            )
        case "disarmed":
            return Line(say("{Trap} is now harmless.", trap=trap), "good")
        case "harmless":
            return Line(say("{Trap} has no room to work here, and does nothing.", trap=trap))
        case "sprung":
            return Line(
                told(entry.told, who) or say("{Who} sets off {trap}.", who=who, trap=trap),
                "foe",
                cue=blast,
            )
