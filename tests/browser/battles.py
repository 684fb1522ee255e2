"""A small battle: by the south-west tunnel, a lever opens the way to a wooden bridge."""

from tests.server.players import add_quest, begin

MAP = """
version = 1
game = "warcry"
name = "The Toll Gate"
deployment = 1
victory = "purge"
twist = "none"
features_each = 0

[terrain]
walls = [[7, 0, 8, 3], [7, 5, 8, 9]]
pits = [[11.5, 0, 13.5, 9]]
doors = [{ area = [7.25, 3, 7.75, 5], sealed = true }]
bridges = [{ area = [10.5, 3.25, 14.5, 4.75], wooden = true }]
features = [{ kind = "lever", area = [6.5, 4.75, 7, 5.25] }]
"""
RUNNERS = """
version = 1
game = "warcry"
kind = "warband"
name = "Runners"
faction = "Runners"

[[fighters]]
name = "Captain"
points = 100
move = 12
toughness = 4
wounds = 12
runemarks = ["hero"]
leader = true
weapons = [{ range = 1, attacks = 3, strength = 4, damage = [1, 3] }]

[[fighters]]
name = "Runner"
count = 2
points = 100
move = 12
toughness = 4
wounds = 12
weapons = [{ range = 1, attacks = 3, strength = 4, damage = [1, 3] }]
"""
# As a scene has them, from the top left.
LEVER, BRIDGE = (6.75, 17), (12.5, 18)


def for_two(site):
    """The path of a new game between two people."""
    force = site.post("/library?name=runners.toml", content=RUNNERS).json()["force"]
    form = {"quest": add_quest(site, MAP)}
    for seat in ("red", "blue"):
        form |= {f"seat.{seat}": "person", f"field.{seat}": f"library/{force}"}
    return begin(site, form)
