"""That the parts of one design fit together (AHQ-X-1). A pack's designs are held to this too."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from undercroft.core.files.reading import entry
from undercroft.core.files.text import quoted
from undercroft.games.advanced import faults
from undercroft.games.advanced.dungeon.design import FLIGHTS, Design, Door, Piece
from undercroft.games.advanced.dungeon.tiles import BLOCKING
from undercroft.games.advanced.vocabulary.story import SIDE, XY, Bring, Give, Spring, Unseal
from undercroft.games.advanced.vocabulary.trigger import Trigger
from undercroft.space.window import Box

if TYPE_CHECKING:
    from undercroft.games.advanced.catalogue import Catalogue

UNPLACED = ("table", "wanderers", "monster")  # hazards that are nothing on the floor
FILLING = ("rats", "bats", "mould")  # their whole section


class Flaw(NamedTuple):
    where: str  # within the design
    cause: str
    at: XY | None = None


def works(catalogue: "Catalogue", piece: Piece) -> str:
    hazard = catalogue.hazards.get(piece.hazard) if piece.kind == "hazard" else None
    return hazard.works if hazard else piece.kind


def area(catalogue: "Catalogue", design: Design, piece: Piece) -> list[XY]:
    return design.crossing(piece.at) if works(catalogue, piece) == "chasm" else piece.squares


def flaws(catalogue: "Catalogue", design: Design) -> Iterator[Flaw]:
    """All that it names is known to be there."""
    if floor := list(_floor(design)):
        yield from floor
        return
    yield from _way_in(design)
    for number, door in enumerate(design.doors):
        if cause := _of_door(design, door, design.doors[:number]):
            yield Flaw(entry("doors", number), cause, door.at)
    yield from _contents(catalogue, design)
    for number, trigger in enumerate(design.triggers):
        causes = (*_of_trigger(catalogue, design, trigger), *of_any_trigger(catalogue, trigger))
        where = entry("triggers", number)
        yield from (Flaw(where, cause, next(iter(trigger.at), None)) for cause in causes)


def _floor(design: Design) -> Iterator[Flaw]:
    if not design.sections:
        yield Flaw("sections", "it has no floor: draw a room")
    boxes = [Box(*each.at, each.across, each.down) for each in design.sections]
    for number, section in enumerate(design.sections):
        where = entry("sections", number)
        if max(section.last) >= SIDE:
            yield Flaw(where, f"it runs off the sheet, which is {SIDE} squares each way")
        if section.kind == "passage" and min(section.across, section.down) != 2:
            yield Flaw(where, "a passage is 2 squares wide", section.at)
    for (one, a), (other, b) in combinations(enumerate(boxes), 2):
        if a.overlaps(b):
            cause = f"it overlaps {entry('sections', one)}"
            yield Flaw(entry("sections", other), cause, design.sections[other].at)


def _way_in(design: Design) -> Iterator[Flaw]:
    entrances = [n for n, door in enumerate(design.doors) if door.kind == "entrance"]
    if design.comes == "level":
        if not design.arrival:
            yield Flaw("features", "a level needs stairs out, where the party arrives")
        for number in entrances:
            cause = "a level is entered by its stairs; make this an ordinary door"
            yield Flaw(entry("doors", number), cause, design.doors[number].at)
        return
    if not (door := design.entrance):
        yield Flaw("doors", "it needs an entrance, by which it is joined to the dungeon")
        return
    for number in entrances[1:]:
        cause = "there is an entrance already; make this an ordinary door"
        yield Flaw(entry("doors", number), cause, design.doors[number].at)
    # Then it can be laid against the outermost wall of any dungeon.
    axis = int(door.wall in ("north", "south"))
    line = door.far[0][axis]
    if any(each.at[axis] <= line <= each.last[axis] for each in design.sections) or (
        len({each.at[axis] < line for each in design.sections}) > 1
    ):
        cause = f"nothing may be drawn farther {door.wall} than the entrance, or it might never fit"
        yield Flaw(entry("doors", entrances[0]), cause, door.at)


def _of_door(design: Design, door: Door, earlier: tuple[Door, ...]) -> str:
    near, far = ({design.section_at(at) for at in side} for side in (door.near, door.far))
    if None in near or near & far:
        return f"it is in no {door.wall} wall"
    if door.kind == "opening" and (None in far or len(near | far) != 2):
        return "an opening is 2 squares wide, and joins two sections"
    sides = {frozenset(pair) for pair in zip(door.near, door.far, strict=True)}
    for other in earlier:
        if sides & {frozenset(pair) for pair in zip(other.near, other.far, strict=True)}:
            return "another door is there already"
    return ""


def _of_piece(catalogue: "Catalogue", design: Design, piece: Piece) -> Iterator[str]:
    kind = works(catalogue, piece)
    if (piece.kind == "hazard") != bool(piece.hazard):
        yield "give either a kind or a hazard"
    elif kind in UNPLACED:
        yield f"{quoted(piece.hazard)} is nothing that stands on a square"
    if piece.kind != "chest" and (piece.holds or piece.trap or piece.prize):
        yield "only a chest has holds, trap or prize"
    if piece.holds not in ("", "nothing"):
        yield from faults.of_goods(catalogue, piece.holds)
    if piece.trap and catalogue.traps[piece.trap].works == "pit":
        yield "no pit fits in a chest"
    if len({design.section_at(at) for at in piece.squares}) > 1:
        yield "stairs are 2 squares by 2, all in one section"
    if piece.kind == "stairs-down" and design.comes == "room":
        yield "only a quest room or a level has stairs down"
    if design.always and (piece.prize or piece.kind == "way-out"):
        yield "what comes in every dungeon cannot hold the quest treasure or the way out"
    section = design.sections[design.section_at(piece.at) or 0]
    is_first = design.comes == "level" and design.start and section.holds(design.start)
    if kind == "chasm" and (section.kind != "room" or is_first):
        yield "a chasm lies in a room that is entered by a door"
    if kind in FILLING and is_first:
        yield "the party cannot arrive in the middle of that"


def _contents(catalogue: "Catalogue", design: Design) -> Iterator[Flaw]:
    doorsteps = {at for door in design.doors for at in (*door.near, *door.far)}
    taken: dict[XY, str] = {}
    for number, piece in enumerate(design.features):
        where, kind = entry("features", number), works(catalogue, piece)
        if design.section_at(piece.at) is None:
            yield Flaw(where, "it is not on the floor", piece.at)
            continue
        yield from (Flaw(where, cause, piece.at) for cause in _of_piece(catalogue, design, piece))
        squares = [] if kind in FILLING else area(catalogue, design, piece)
        if not taken.keys().isdisjoint(squares):
            yield Flaw(where, "another feature is there already", piece.at)
        elif kind in (*BLOCKING, "chasm") and not doorsteps.isdisjoint(squares):
            yield Flaw(where, "it blocks a door", piece.at)
        taken |= dict.fromkeys(squares, kind)
    for key in ("monsters", "traps"):
        seen = set[XY]()
        for number, each in enumerate(getattr(design, key)):
            where, under = entry(key, number), taken.get(each.at, "")
            if design.section_at(each.at) is None:
                yield Flaw(where, "it is not on the floor", each.at)
            elif each.at in seen or under in (*BLOCKING, "chasm", "pit"):
                yield Flaw(where, "that square is taken", each.at)
            elif key == "traps" and under in FLIGHTS:
                yield Flaw(where, "no trap lies on stairs", each.at)
            seen.add(each.at)
    crowds = Counter(design.section_at(each.at) for each in design.monsters)
    if max(crowds.values(), default=0) > faults.MAX_MONSTERS:
        yield Flaw("monsters", f"a section holds at most {faults.MAX_MONSTERS} monsters")
    if design.always and design.comes != "room":
        yield Flaw("always", 'only a design with comes = "room" can be in every dungeon')


def _of_trigger(catalogue: "Catalogue", design: Design, trigger: Trigger) -> Iterator[str]:
    if trigger.when == "start":
        yield 'the start is for the scenario\'s own triggers; here, use when = "seen"'
    if trigger.when == "death" and not design.monsters:
        yield "the design has no monster to die"
    wanted = {
        "open": ("chest", [p.at for p in design.features if p.kind == "chest"]),
        "use": ("device", [p.at for p in design.features if works(catalogue, p) == "device"]),
        "death": ("monster", [each.at for each in design.monsters]),
        "search": ("room", [at for s in design.sections if s.kind == "room" for at in s.squares]),
    }
    for at in trigger.at:
        if design.section_at(at) is None:
            yield f"{list(at)} is not on the floor"
        elif trigger.when in wanted and at not in wanted[trigger.when][1]:
            yield f"there is no {wanted[trigger.when][0]} at {list(at)}"
    hidden = [at for door in design.doors if door.is_hidden for at in (*door.near, *door.far)]
    for verb in trigger.verbs(Unseal):
        if verb.at not in hidden:
            yield f"there is no secret or sealed door at {list(verb.at)}"
    for each in trigger.verbs(Bring):
        if each.at and design.section_at(each.at) is None:
            yield f"{list(each.at)} is not on the floor"


def of_any_trigger(catalogue: "Catalogue", trigger: Trigger) -> Iterator[str]:
    """A design's or a scenario's."""
    yield from trigger.check()
    yield from faults.of_ability(catalogue, trigger)
    for bringing in trigger.verbs(Bring):
        monsters = list(catalogue.monsters)
        yield from faults.of_list("monster", bringing.monsters, monsters, faults.MAX_MONSTERS)
    for giving in trigger.verbs(Give):
        yield from faults.of_goods(catalogue, giving.goods)
    is_endless = trigger.when == "turn" and trigger.repeat
    if is_endless and (faults.disables(catalogue, trigger) or trigger.does(Spring)):
        yield "nobody might ever play, if each turn began with a trap, sleep or thralldom"
