import re
from typing import get_args, get_type_hints
from xml.etree.ElementTree import fromstring

import pytest

from undercroft.core.screen.scene import (
    Floor,
    Highlight,
    Mark,
    Prop,
    Region,
    Route,
    Terrain,
    Token,
    Walls,
)
from undercroft.draw.svg import LAYERS, bounds, fragment, picture

HIGHLIGHTS = (*get_args(Mark), "fog")
ROUTES = get_args(get_type_hints(Route)["kind"])
RINGS = (((0, 0), (2, 0), (0.5, 1.5)),)
MARKS = [
    *(Highlight("mark", kind, ((1, 1),)) for kind in HIGHLIGHTS),
    *(Route("mark", kind, ((0.5, 0.5), (2.5, 0.5))) for kind in ROUTES),
]
SHAPES = [
    *(Floor("floor", ((0, 0), (1, 0)), tone) for tone in range(12)),
    Walls("walls", (((0, 0), (2, 0)),)),
    Prop("door", "thing", (1, 0.5), on_wall=True),
    Token("a", "thing", (0.5, 0.5), "A", True, (2, 4), ("thing",) * 5, active=True),
    Token("b", "thing", (1.5, 0.5), "B", False, (9, 12), named=True),
    Token("c", "thing", (1.5, 0.5), "C", False, (0, 0)),
    Route("nowhere", "now", ((0.5, 0.5),)),
    Route("on the spot", "shot", ((0.5, 0.5), (0.5, 0.5))),
    Token("d", "thing", (1, 1), "D", True, (9, 12), side="red", draggable=True),
    Token("e", "thing", (1, 1), "E", True, (9, 12), side="blue", ghost=True),
    Route("measured", "ruler", ((0, 0), (0, 0), (2, 1)), '2.2"'),
    *(Region("area", kind, RINGS) for kind in (*get_args(Terrain), *get_args(Mark))),
    *MARKS,
]


def drawn(shape):
    return fromstring(fragment(shape).svg)


def test_each_shape_is_one_group_with_its_id_and_no_inline_style():
    for shape in SHAPES:
        group = drawn(shape)
        assert (group.tag, group.get("data-id")) == ("g", shape.id)
        assert fragment(shape).layer in LAYERS
        assert not any("style" in (each.tag, *each.attrib) for each in group.iter())


@pytest.mark.parametrize("text", ['"><script>alert(1)</script>', "' onload='x", "&amp; ]]> <!--"])
def test_text_stays_text(text):
    for make in (
        lambda words: Token(words, words, (0, 0), words, True, (1, 1), (words,)),
        lambda words: Prop(words, words, (0, 0), title=words),
    ):
        group, plain = drawn(make(text)), drawn(make("plain"))
        assert group.get("aria-label") == group.get("data-id") == text
        assert [(e.tag, e.keys()) for e in group.iter()] == [
            (e.tag, e.keys()) for e in plain.iter()
        ]


def test_characters_that_xml_forbids_are_replaced():
    assert drawn(Prop("p", "p", (0, 0), title="a\x00\ud800")).get("aria-label") == "a\ufffd\ufffd"


def test_marks_differ_by_more_than_colour():
    looks = r' (class|stroke|stroke-opacity|fill-opacity)="[^"]*"| fill="#[^"]*"'
    assert len({re.sub(looks, "", fragment(mark).svg) for mark in MARKS}) == len(MARKS)


def test_health_is_pips_until_there_are_too_many_to_count():
    def token(*health):
        return drawn(Token("t", "t", (0, 0), "", True, health))

    sizes = [float(pip.get("r")) for pip in token(5, 8).find("g[@class='pips']")]
    assert (len(sizes), sizes.count(max(sizes))) == (8, 5)
    assert token(5, 9).findtext("g/text") == "5/9"


def test_bounds_hold_a_turned_prop():
    assert bounds([Prop("p", "p", (4.5, 3.5), (3, 1), 90)]) == (4, 2, 1, 3)
    assert bounds([]) == (0, 0, 1, 1)


def test_a_picture_defines_all_that_it_uses_and_puts_figures_on_top():
    text = picture(SHAPES, '<symbol id="thing"/>')
    document = fromstring(text)
    used = set(re.findall(r'(?:url\(|href=")#([^")]+)', text))
    assert "draw-grain" in used
    assert used <= {each.get("id") for each in document.iter()}
    assert [each.get("data-id") for each in document][-5:] == list("abcde")


def test_a_route_s_label_lies_halfway_along_it_and_stays_text():
    label = drawn(Route("way", "now", ((0, 0), (1, 0), (1, 5)), "<b>"))[-1]
    assert (label.get("transform"), label.find("text").text) == ("translate(40 80)", "<b>")


def test_sides_and_marked_regions_differ_by_more_than_colour():
    tokens = [Token("a", "thing", (0, 0), "A", True, (1, 1), side=side) for side in ("red", "blue")]
    for shapes in (tokens, [Region("area", kind, RINGS) for kind in get_args(Mark)]):
        grey = {re.sub(r'"#[0-9a-f]+"|class="[^"]*"', "", fragment(each).svg) for each in shapes}
        assert len(grey) == len(shapes)
