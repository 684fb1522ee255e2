"""Designs as their author sees them, checked or not; and what of them the game master is shown.

Board 1 is an overview of the levels, and each design is a further board.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.screen.chart import Chart, FloorPlan, charted
from undercroft.core.screen.language import ENGLISH
from undercroft.core.screen.message import Text, capital, listed, say, written
from undercroft.core.screen.scene import BEDROCK, Floor, Highlight, Prop, Shape, Token, Walls
from undercroft.games.advanced import portraits
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.design import FLIGHTS, Design, Door, Piece
from undercroft.games.advanced.dungeon.tiles import level_of, origin
from undercroft.games.advanced.scenario.checks import drawing
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of, own_designs
from undercroft.games.advanced.scene import names, shapes
from undercroft.games.advanced.script import Site
from undercroft.games.advanced.state import View
from undercroft.games.advanced.vocabulary.story import SIDE, XY, counted

DOORS: dict[str, tuple[str, Text]] = {
    "door": ("door-shut", say("door")),
    "entrance": ("door-open", say("entrance")),
    "secret": ("secret-door-shut", say("secret door")),
    "sealed": ("sealed-door", say("sealed door")),
    "opening": ("floor-opening", say("opening")),
}
_SHEET, _MARGIN = (22, 16), 3  # squares, at the least, and beyond what is drawn
_ROOM_TONES = (9, 11, 12)


def board_name(design: Design, number: int) -> str:
    return str(capital(design.name)) or f"Design {number + 1}"


def chart(scenario: Scenario) -> Chart:
    catalogue = catalogue_of(scenario)
    designs, site = own_designs(catalogue), Site(design="", origin=origin(0))
    plans = [_plan("Dungeon", list(_overview(scenario, designs)))]
    for number, design in enumerate(designs):
        parts = _Drawing(catalogue, design, site, f"designs.{number}.").everything()
        plans.append(_plan(board_name(design, number), list(parts)))
    return charted(map(ENGLISH.rendered, plans))


def _plan(name: str, drawn: list[Shape]) -> FloorPlan:
    cells = [cell for each in drawn if isinstance(each, Floor) for cell in each.cells]
    across, down = (
        min(SIDE, max([least, *(cell[axis] + 1 + _MARGIN for cell in cells)]))
        for axis, least in enumerate(_SHEET)
    )
    ground = Floor("rock", tuple((x, y) for y in range(down) for x in range(across)), BEDROCK)
    return FloorPlan(name, (ground, *drawn), (ground,))


def _overview(scenario: Scenario, designs: list[Design]) -> Iterator[Shape]:
    """A row for each level: its stairs, and then its designs in order."""
    for depth in range(1, max([scenario.levels, *(each.level for each in designs)]) + 1):
        top, here = 3 * depth - 2, [n for n, each in enumerate(designs) if each.level == depth]
        row = tuple((1 + x, top + y) for y in (0, 1) for x in range(4 + 3 * len(here[:19])))
        yield Floor(f"level:{depth}", row, 0)
        yield Prop(f"level:{depth}:stairs", "stairs-out", (2, top + 1), (1.88, 1.88))
        for place, number in enumerate(here[:19]):
            left = 5 + 3 * place
            cells = tuple((left + x, top + y) for y in (0, 1) for x in (0, 1))
            yield Floor(f"designs.{number}", cells, _ROOM_TONES[number % len(_ROOM_TONES)])
            label = str(number + 1)
            yield Prop(f"designs.{number}:mark", "note", (left + 1, top + 1), label=label)


def secrets(view: View, level: int) -> Iterator[Shape]:
    """Of the designs that have been come upon, what the Heroes have yet to see."""
    hidden = view.hidden
    if not hidden or not hidden.script or not view.known.has_master:
        return
    for number, site in enumerate(hidden.script.sites):
        if level_of(site.origin) == level:
            design = hidden.catalogue.designs[site.design]
            for shape in _Drawing(hidden.catalogue, design, site, f"secret:{number}:").everything():
                if isinstance(shape, Floor | Walls | Prop | Token):
                    yield replace(shape, unseen=True)


def piece_name(catalogue: Catalogue, piece: Piece) -> Text:
    if piece.kind == "hazard":
        hazard = catalogue.hazards.get(piece.hazard)
        return hazard.thing() if hazard else written(piece.hazard)
    return say("way out") if piece.kind == "way-out" else names.FEATURES[piece.kind]


def piece_art(catalogue: Catalogue, piece: Piece) -> str:
    if piece.kind != "hazard":
        return piece.kind
    if not (hazard := catalogue.hazards.get(piece.hazard)):
        return "note"
    if follower := catalogue.followers.get(hazard.follower):
        return portraits.profile(catalogue, follower)
    return hazard.art or hazard.works.replace("statue", "plinth")


def contents(catalogue: Catalogue, chest: Piece) -> Iterator[Text]:
    if chest.prize:
        yield say("the quest treasure")
    if chest.holds:
        yield say("nothing") if chest.holds == "nothing" else counted(chest.holds, catalogue.items)
    if trap := catalogue.traps.get(chest.trap):
        yield trap.thing("a")


class _Drawing:
    """All of a design that is not yet in play at this site."""

    def __init__(self, catalogue: Catalogue, design: Design, site: Site, path: str) -> None:
        self.catalogue, self.design, self.site, self.path = catalogue, design, site, path

    def _is_secret(self, at: XY) -> bool:
        return self.design.section_at(at) not in self.site.tiles

    def _mark(
        self, name: str, art: str, at: XY, title: Text, corner: float, label: str = ""
    ) -> Prop:
        x, y = shapes.centre(self.site.square(at))
        centre, size = (x + corner, y - 0.24), (0.5, 0.5)
        return Prop(self.path + name, art, centre, size, 0, title, True, label, notional=True)

    def everything(self) -> Iterator[Shape]:
        design, site, catalogue = self.design, self.site, self.catalogue
        yield from self._floor()
        for number, door in enumerate(design.doors):
            is_hidden = door.is_hidden and number not in site.found
            if is_hidden or (self._is_secret(door.at) and self._is_secret(door.far[0])):
                yield self._door(number, door)
        for number, piece in enumerate(design.features):
            if self._is_secret(piece.at):
                yield from self._piece(f"{self.path}features.{number}", piece)
        for number, each in enumerate(design.traps):
            if number not in site.sprung:
                trap, at = catalogue.traps.get(each.kind), shapes.centre(site.square(each.at))
                art, title = (trap.art or trap.id, trap.thing()) if trap else ("note", each.kind)
                yield Prop(f"{self.path}traps.{number}", art, at, (0.86, 0.86), 0, capital(title))
        for number, guard in enumerate(design.monsters):
            if number not in site.monsters:
                kind, at = catalogue.monsters.get(guard.kind), shapes.centre(site.square(guard.at))
                art = portraits.profile(catalogue, kind) if kind else "monster"
                title, health = (kind.noun(), (kind.w, kind.w)) if kind else (guard.kind, (1, 1))
                yield Token(
                    f"{self.path}monsters.{number}", art, at, title, False, health, name=title
                )
        for number, trigger in enumerate(design.triggers):
            for place, at_ in enumerate(trigger.at):
                if trigger.repeat or number not in site.fired:
                    title = trigger.describe(catalogue) if site.design else say("Trigger")
                    name = f"triggers.{number}:{place}"
                    yield self._mark(name, "trigger", at_, title, -0.26, str(number + 1))

    def _floor(self) -> Iterator[Shape]:
        site = self.site
        gaps = frozenset(
            side
            for door in self.design.doors
            for a, b in zip(map(site.square, door.near), map(site.square, door.far), strict=True)
            for side in ((a, b), (b, a))
        )
        for number, each in enumerate(self.design.sections):
            if number not in site.tiles:
                tone = _ROOM_TONES[number % len(_ROOM_TONES)] if each.kind == "room" else 0
                floor, walls = shapes.section(0, site.box(each), tone, each.kind, gaps)
                name = f"{self.path}sections.{number}"
                yield Floor(name, floor.cells, tone)
                yield replace(walls, id=f"{name}:walls")

    def _door(self, number: int, door: Door) -> Prop:
        art, noun = DOORS[door.kind]
        at = shapes.middle(map(self.site.square, (*door.near, *door.far)))
        size = (2, 0.5) if door.kind == "opening" else (1.3, 1.3)
        turn = shapes.DEGREES[self.site.facing(door.wall)]
        return Prop(f"{self.path}doors.{number}", art, at, size, turn, capital(noun), True)

    def _piece(self, name: str, piece: Piece) -> Iterator[Shape]:
        catalogue = self.catalogue
        squares = sorted(map(self.site.square, drawing.area(catalogue, self.design, piece)))
        side = 1.88 if piece.kind in FLIGHTS else 0.9
        size, turn = (side, side), 0
        if squares[1:] and piece.kind not in FLIGHTS:  # a chasm
            size, turn = (len(squares), 1), 90 * (squares[1] - squares[0] != 1)
        details = contents(catalogue, piece) if self.site.design else ()
        title = listed([capital(piece_name(catalogue, piece)), *details], ", ")
        yield Prop(name, piece_art(catalogue, piece), shapes.middle(squares), size, turn, title)
        if piece.prize:
            yield Highlight(f"{name}:prize", "goal", shapes.cells(squares))
