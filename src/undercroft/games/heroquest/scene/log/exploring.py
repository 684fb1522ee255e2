"""Lines about moving, doors, traps and what comes into sight."""

from collections import Counter
from typing import assert_never

from undercroft.core.screen.message import (
    Message,
    Text,
    listed,
    say,
    say_as,
    say_count,
    sentences,
    spelt,
)
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.nouns import company, the, the_item
from undercroft.games.heroquest.scene.log.parts import (
    about,
    combat_faces,
    piece_noun,
    red_faces,
)
from undercroft.games.heroquest.scene.shapes import centre

_STUCK = {
    "locked": say("{Who} finds the door locked."),
    "false": say("{Who} opens the door on a blank wall: it is false."),
    "shut": say("{Who} cannot open the door."),
}
_TERRAIN = {
    "door": say_as("one", "a door"),
    "secret-door": say_as("one", "a secret door"),
    "block": say("a block of stone"),
}
_CHANGES = {
    "opens": say("{Thing} swings open."),
    "shuts": say("{Thing} slams shut."),
    "appears": say("{Thing} appears."),
    "goes": say("{Thing} is gone."),
    "turns": say("{Thing} changes direction."),
}
_SPRUNG: dict[str | None, Message] = {
    "pit": say("A pit opens under {who}."),
    "falling-block": say("The ceiling falls on {who}."),
    "spear": say("A spear shoots out at {who}."),
    "furniture": say("{Who} springs a trap."),
}


def line(catalogue: Catalogue, event: ev.Exploring) -> Line:
    match event:
        case ev.MovementRolled(figure, dice):
            return about(
                figure,
                say("{Who} rolls {total} to move.", total=sum(dice)),
                "quiet",
                red_faces(*dice),
            )
        case ev.MovementLost():
            return Line()
        case ev.Moved(figure, path):
            cue = Cue("move", figure.id, points=tuple(centre(catalogue.board, at) for at in path))
            if figure.is_hero:
                return Line("", "quiet", cue=cue)
            said = say_count(
                "{Who} moves {count} square.", "{Who} moves {count} squares.", len(path) - 1
            )
            return about(figure, said, "quiet", cue=cue)
        case ev.PassRefused(hero, by):
            return about(by, say("{Who} will not let {hero} pass.", hero=the(hero)))
        case ev.Teleported(figure):
            return about(
                figure, say("{Who} vanishes, and appears elsewhere."), cue=Cue("reveal", figure.id)
            )
        case ev.Vanished(monster):
            return about(monster, say("{Who} vanishes."), "foe")
        case ev.DoorOpened(by):
            return about(by, say("{Who} opens a door."))
        case ev.DoorStuck(hero, cause):
            return about(hero, _STUCK[cause])
        case ev.Unlocked(hero, key):
            return about(
                hero,
                say("{Who} unlocks the door with {key}.", key=the_item(catalogue.item(key))),
                "good",
            )
        case ev.TerrainChanged():
            return _changed(catalogue, event)
        case ev.Crossed(hero, _, name):
            return about(
                hero,
                say("{Who} leads the party on to {board}.", board=name),
                cue=Cue("reveal", hero.id),
            )
        case ev.Glimpsed():
            return Line(cue=Cue("reveal"))
        case ev.Revealed():
            return _revealed(catalogue, event)
        case ev.PushedAside(piece):
            return Line(
                say(
                    "{Piece} is pushed aside from the secret door.",
                    piece=piece_noun(catalogue, piece, "the"),
                )
            )
        case ev.Searched():
            return _searched(catalogue, event)
        case ev.TrapSprung(hero, kind, dice, damage, was_open):
            entry = catalogue.traps[kind]
            said = _SPRUNG.get(entry.role) or say("{Who} springs {trap}.", trap=entry.called("the"))
            said = say("{Who} falls into the pit.") if was_open else said
            is_unhurt = not damage and not entry.abilities
            return about(
                hero, said, "foe", combat_faces(*dice), say("Unhurt.") if is_unhurt else ""
            )
        case ev.JumpRolled(hero, kind, face, cleared):
            said = say("{Who} jumps {trap}.") if cleared else say("{Who} fails to clear {trap}.")
            entry = catalogue.traps[kind]
            trap = say("the pit") if entry.role == "pit" else entry.called("the")
            return about(
                hero,
                said.given(trap=trap),
                "plain" if cleared else "foe",
                combat_faces(face) if face else (),
            )
        case ev.DisarmRolled(hero, kind, face, success):
            said = say("{Who} disarms {trap}.") if success else say("{Who} fails to disarm {trap}.")
            return about(
                hero,
                said.given(trap=catalogue.traps[kind].called("the")),
                "good" if success else "foe",
                combat_faces(face) if face else (),
            )
        case _:
            assert_never(event)


def _changed(catalogue: Catalogue, event: ev.TerrainChanged) -> Line:
    if event.what == "piece":
        thing = piece_noun(catalogue, event.kind, "a")
    elif event.what == "terrain":
        thing = catalogue.terrain[event.kind].called("the")
    elif event.what == "trap":
        thing = catalogue.traps[event.kind].called("a")
    else:
        thing = _TERRAIN[event.what]
    cue = Cue("reveal", points=(centre(catalogue.board, event.at),))
    return Line(_CHANGES[event.how].given(thing=thing), cue=cue)


def _revealed(catalogue: Catalogue, event: ev.Revealed) -> Line:
    cue, said, count = Cue("reveal"), [], len(event.monsters)
    if event.monsters and event.room:
        said.append(
            say_count(
                "{Who} waits inside.",
                "{Who} wait inside.",
                count,
                who=company(catalogue, event.monsters),
            )
        )
    elif event.monsters:
        said.append(_coming(company(catalogue, event.monsters), count))
    if captives := event.prisoners:
        held = say_count(
            "{Who} is held captive here.", "{Who} are held captive here.", len(captives)
        )
        said.append(held.given(who=company(catalogue, captives)))
    if said:
        return Line(sentences(*said), "foe" if event.monsters else "plain", cue=cue)
    if event.doors and not event.room:
        doors = say_count("a door", "{number} doors", event.doors, number=spelt(event.doors))
        return Line(_coming(doors, event.doors), "quiet", cue=cue)
    return Line(cue=cue)


def _coming(who: Text, count: int) -> Message:
    return say_count("{Who} comes into sight.", "{Who} come into sight.", count, who=who)


def _searched(catalogue: Catalogue, event: ev.Searched) -> Line:
    if event.sought == "treasure":
        return about(event.hero, say("{Who} searches for treasure."))
    counts = Counter(event.traps).items()
    finds: list[Text] = [catalogue.traps[kind].called("counted", count) for kind, count in counts]
    if doors := event.doors:
        finds.append(
            say_count("a secret door", "{number} secret doors", doors, number=spelt(doors))
        )
    if finds:
        return about(
            event.hero,
            say("{Who} searches, and finds {finds}.", finds=listed(finds)),
            "good",
            cue=Cue("reveal"),
        )
    if event.sought == "traps":
        return about(event.hero, say("{Who} searches for traps, and finds none."))
    return about(event.hero, say("{Who} searches for secret doors, and finds none."))
