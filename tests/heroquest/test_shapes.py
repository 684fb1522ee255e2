import re
from xml.etree.ElementTree import fromstring

from tests.art import art_ids
from tests.heroquest.position import BASE
from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.language import ENGLISH
from undercroft.core.screen.scene import Floor, Prop, Token, Walls
from undercroft.draw import symbols
from undercroft.games.heroquest.catalogue import BASE_PACK
from undercroft.games.heroquest.scene.shapes import board
from undercroft.games.heroquest.state import (
    Door,
    Hero,
    Known,
    Piece,
    Pile,
    Trap,
)

ART = f"<svg>{symbols.inside(symbols.COMMON)}{symbols.inside(BASE_PACK / 'art.svg')}</svg>"
SYMBOLS = art_ids(BASE_PACK / "art.svg")
POINTS = {"body": 2, "base_body": 4, "base_defend": 2, "base_mind": 2}
at = BASE.board.grid.square


def hero(kind, square, **more):
    return Hero(id=kind, seat=kind, kind=kind, at=square, **{"name": kind.title()} | POINTS | more)


def shapes(**known):
    return ENGLISH.rendered(
        board(Known(**{"name": "", "heroes": [], "floor": BASE.board.rooms["A"]} | known))
    )


def by_id(**known):
    return {shape.id: shape for shape in shapes(**known)}


def test_every_card_has_art():
    needed = {
        *(
            each.art
            for kind in (BASE.heroes, BASE.monsters, BASE.furniture)
            for each in kind.values()
        ),
        *(each.art for kind in (BASE.items, BASE.groups, BASE.statuses) for each in kind.values()),
        *(
            "captive",
            "master",
            "item-keepsake",
            "item-gold",
            "group-chaos",
            "badge-boon",
            "badge-bane",
        ),
        *(f"die-{face}" for face in ("skull", "white", "black", *range(1, 7))),
    }
    assert needed - SYMBOLS == set()


def test_everything_on_the_board_has_art_a_title_and_an_id_of_its_own():
    ways = [(secret, is_open) for secret in (False, True) for is_open in (False, True)]
    traps = [Trap(kind, at(1 + n, 1)) for n, kind in enumerate(BASE.traps)]
    drawn = shapes(
        heroes=[
            hero("elf", at(1, 1), lastings=tuple(Lasting(status=each) for each in BASE.statuses))
        ],
        doors=[Door(at(1 + n, 3), at(1 + n, 4), *way) for n, way in enumerate(ways)],
        pieces=[Piece(kind, at(1, 1)) for kind in BASE.furniture],
        traps=[*traps, Trap("pit", at(1, 2), sprung=True)],
        piles=[Pile(id=1, at=at(2, 2)), Pile(id=2, at=at(3, 2)), Pile(id=3, at=0, goods_of="Elf")],
        furniture=1 << at(2, 2),
        rock=1,
        blocks=2,
        exit=4,
    )
    things = [shape for shape in drawn if isinstance(shape, Prop | Token)]
    assert {thing.art for thing in things} | set(things[-1].badges) <= SYMBOLS
    assert len({thing.art for thing in things}) == len(things)
    assert all(thing.title for thing in things)
    assert len({shape.id for shape in drawn}) == len(drawn)


def test_the_art_stands_alone_and_has_no_inline_style():
    elements = list(fromstring(ART).iter())
    ids = [each.get("id") for each in elements if each.get("id")]
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:url\(|href=")([^")]+)', ART)) <= {f"#{name}" for name in ids}
    assert not any("style" in each.attrib or each.tag.endswith("style") for each in elements)


def test_a_secret_door_is_plain_wall_until_it_is_found():
    door = Door(at(4, 2), at(5, 2), secret=True)
    assert ((5, 1), (5, 4)) in by_id()["walls:A"].segments

    found = by_id(doors=[door])
    east = [run for run in found["walls:A"].segments if run[0][0] == run[1][0] == 5]
    assert east == [((5, 1), (5, 2)), ((5, 3), (5, 4))]
    assert found[f"door:{door.a}:{door.b}"].centre == (5, 2.5)


def test_the_whole_board_is_paved_once_and_rooms_that_touch_differ():
    floors = [shape for shape in shapes(floor=BASE.board.everywhere) if isinstance(shape, Floor)]
    tones = {cell: floor.tone for floor in floors for cell in floor.cells}
    assert sum(len(floor.cells) for floor in floors) == len(tones) == 26 * 19
    for (x, y), tone in tones.items():
        for cell in {(x + 1, y), (x, y + 1)} & tones.keys():
            assert (tones[cell] == tone) == BASE.board.walls.joins(at(x, y), at(*cell))


def test_fog_lies_where_a_corridor_runs_on_but_not_past_a_block():
    seen = BASE.board.grid.box(3, 9, 3, 1)
    assert by_id(floor=seen)["fog"].cells == ((2, 9), (6, 9))
    assert by_id(floor=seen, blocks=1 << at(5, 9))["fog"].cells == ((2, 9),)
    assert [shape.segments for shape in shapes(floor=seen) if isinstance(shape, Walls)] == [
        (((3, 9), (6, 9)), ((6, 10), (3, 10)))
    ]


def test_figures_that_share_a_square_can_all_be_seen():
    drawn = by_id(heroes=[hero(kind, at(1, 1)) for kind in BASE.heroes])
    centres = {drawn[kind].centre for kind in BASE.heroes}
    assert len(centres) == 4
    assert {(int(x), int(y)) for x, y in centres} == {(1, 1)}


def test_the_dead_leave_goods_under_their_own_names():
    dead = [
        hero("elf", 0, status="dead"),
        hero("captive", 0, status="dead", name="Ada", named=True),
    ]
    piles = [Pile(id=n, at=at(1, 1), gold=5, goods_of=each.name) for n, each in enumerate(dead)]
    titles = [s.title for s in shapes(heroes=dead, piles=piles) if isinstance(s, Prop | Token)]
    assert titles == ["The Elf's goods: 5 gold", "Ada's goods: 5 gold"]


def test_furniture_that_is_pushed_aside_is_drawn_small_and_away_from_the_door():
    doors = [Door(at(1, 0), at(1, 1), secret=True)]
    prop = by_id(pieces=[Piece("bookcase", at(1, 1))], doors=doors)[f"piece:bookcase:{at(1, 1)}"]
    assert prop.title == "Bookcase, pushed aside"
    assert max(prop.size) < 1 and 3 < prop.centre[0] < 4 and 1.5 < prop.centre[1] < 2
