import weakref

from undercroft.space.walls import Walls


def test_walls_and_their_caches_go_as_soon_as_they_are_dropped():
    walls = Walls([(4, 2, 5, 8)], (0, 0, 10, 10))
    assert walls.distance((1, 5), (8, 5)) > 7
    watch = weakref.ref(walls)
    del walls
    assert watch() is None
