"""Windows on the endless grid, against plain sets."""

from itertools import product
from random import Random

from undercroft.space.grid import nth_in
from undercroft.space.window import CHUNK, Box, chunk_of, distance, nearness, span, spot, xy


def cells(box):
    across, down = range(box.left, box.left + box.width), range(box.top, box.top + box.height)
    return {spot(x, y) for x, y in product(across, down)}


def pairs():
    rng = Random(1)
    for _ in range(200):
        yield [
            Box(*rng.choices(range(90, 115), k=2), *rng.choices(range(1, 20), k=2)) for _ in "ab"
        ]


def test_distances():
    a, b = spot(7, 5000), spot(3, 5009)
    assert (xy(b), distance(a, b), span(a, b), span(b, a)) == ((3, 5009), 13, 9, 9)


def test_a_box_knows_its_squares_and_its_chunks():
    for box, other in pairs():
        inside = cells(box)
        assert box.all_squares() == sorted(inside)
        assert (box.first, box.last) == (min(inside), max(inside)) and box.centre in inside
        assert Box.spanning(box.last, box.first) == box
        assert set(box.chunks()) == set(map(chunk_of, inside))
        assert set(filter(box.holds, cells(other))) == inside & cells(other)
        assert box.overlaps(other) == bool(inside & cells(other))


def test_joined_is_the_smallest_box_round_both():
    for box, other in pairs():
        xs, ys = zip(*map(xy, cells(box) | cells(other)), strict=True)
        assert box.joined(other) == Box.spanning(spot(min(xs), min(ys)), spot(max(xs), max(ys)))


def test_masks_hold_just_what_lies_in_the_window():
    for window, other in pairs():
        shared = sorted(cells(window) & cells(other))
        assert window.squares(window.cover(other)) == shared
        assert window.mask(cells(other)) == window.cover(other)
        assert [window.square(window.index(square)) for square in shared] == shared


def test_a_window_reaches_its_radius_and_is_shared_within_a_chunk():
    for offset, radius in product((0, 1, CHUNK - 1), (1, CHUNK, CHUNK + 1)):
        x = 10 * CHUNK + offset
        window = Box.around(spot(x, x), radius)
        assert window.holds(spot(x - radius, x - radius))
        assert window.holds(spot(x + radius, x + radius))
        assert window == Box.around(spot(10 * CHUNK, 10 * CHUNK), radius)


def test_clipping_counting_and_moving_a_mask_between_windows():
    for window, other in pairs():
        shared, mask = sorted(cells(window) & cells(other)), window.cover(other)
        assert [window.square(nth_in(mask, n)) for n in range(len(shared))] == shared
        assert other.squares(other.taken_from(window, mask)) == shared
        assert window.taken_from(window, mask) == mask
        assert not shared or window.clipped(other).all_squares() == shared


def test_nearness_is_the_least_distance():
    a, b, c = spot(7, 50), spot(3, 59), spot(9, 51)
    assert nearness([a, b, c], [b, c]) == {a: 3, b: 0, c: 0}
    assert nearness([a], []) == {a: 0}
