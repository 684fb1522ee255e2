from undercroft.formats.printed import BOARD

_MAP = "\n".join([*BOARD.rows[:-1], "#" * 26])

# Every table of the format, and every kind of goal.
FULL = f'''\
version = 1
game = "heroquest"
name = "Everything"
difficulty = "gentle"
story = "Down you go."
ending = "Well done."
next = "drowned-bell"
reward = 40
needs = ["spirit-blade"]
options = ["rooms_only"]
wandering = {{ kind = "orc", species = "Bandit", attack = 2 }}
starts = [{{ name = "Stairs", squares = [[1, 1], [2, 1]] }}]
exit = [[5, 8]]
blocks = [[4, 1]]
goals = [
    {{ kind = "slay", target = "Grask" }},
    {{ kind = "fetch", target = "old-axe" }},
    {{ kind = "rescue", target = "Odo" }},
    {{ kind = "reach", area = [6, 6] }},
    {{ kind = "escape" }},
    {{ kind = "clear" }},
    {{ kind = "explore", text = "Look round." }},
]
doors = [{{ a = [4, 2], b = [5, 2], open = true }}, {{ a = [6, 3], b = [6, 4], secret = true }}]
pieces = [{{ kind = "stairs", at = [1, 1] }}, {{ kind = "chest", at = [8, 8], facing = "north" }}]
traps = [{{ kind = "pit", at = [6, 6] }}, {{ kind = "furniture", at = [8, 8], dice = 2 }}]
monsters = [
    {{ kind = "chaos-warrior", at = [7, 1], gold = 5, items = ["dagger"] }},
    {{ kind = "orc", at = [8, 3], name = "Grask", body = 3, spells = ["escape"], escape = [7, 7] }},
]
treasure = [{{ at = [8, 8], gold = 50, items = ["old-axe"] }}, {{ area = [7, 2], gold = 10 }}]
captives = [{{ name = "Odo", at = [8, 5], text = "At last!" }}]
things = [{{ id = "old-axe", name = "Old axe", like = "battle-axe" }}]
notes = [{{ at = [6, 2], when = "enter", text = "Wet.", letter = "A" }}, {{ text = "Cold." }}]
map = """
{_MAP}
"""
'''


def changed(old, new):
    assert old in FULL
    return FULL.replace(old, new, 1)
