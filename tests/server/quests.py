"""Small quests for the tests of the server and the screen. All begin in the top left room."""

_HEAD = """\
version = 1
game = "heroquest"
name = '''{name}'''
options = ["heroes_first"]
starts = [{{ squares = [[3, 2]] }}]
doors = [{{ a = [4, 2], b = [5, 2] }}]
"""


def quest(rest, name="A Test"):
    return _HEAD.format(name=name) + rest


def behind_the_door(kind="orc", name="Grask", note="Something stirs."):
    return quest(f"""
goals = [{{ kind = "clear" }}]
monsters = [{{ kind = "{kind}", name = "{name}", at = [5, 2], body = 9, attack = 1 }}]
notes = [{{ text = "{note}", at = [6, 2] }}]
""")


# The keeper cannot outlive a blow, and the orc is out of sight.
KEEPER = quest(
    """
next = "drowned-bell"
reward = 300
goals = [{ kind = "slay", target = "Keeper" }]
monsters = [
    { kind = "goblin", name = "Keeper", at = [3, 3], defend = 0, attack = 0, move = 0 },
    { kind = "orc", at = [20, 15] },
]
""",
    "The Keeper",
)

CROWD = quest("""
goals = [{ kind = "clear" }]
monsters = [
    { kind = "orc", name = "Grask", at = [3, 3], body = 9 },
    { kind = "goblin", at = [2, 1] },
    { kind = "goblin", at = [3, 1] },
]
""")

GAOL = quest("""
goals = [{ kind = "rescue", target = "Odo" }]
captives = [{ name = "Odo", at = [3, 1] }]
traps = [{ kind = "spear", at = [4, 2] }]
monsters = [{ kind = "orc", at = [1, 3], mind = 1, move = 0, attack = 0 }]
""")

# Each of the first two heroes finds a potion when he searches.
CELLAR = quest("""
goals = [{ kind = "escape" }]
treasure = [{ area = [1, 1], items = ["potion-of-strength", "potion-of-strength"] }]
""")

MARKUP = "<img src=x onerror=alert(1)>&amp;"
MARKED_UP = quest(
    f"""
story = "{MARKUP}"
goals = [{{ kind = "slay", target = "{MARKUP}", text = "{MARKUP}" }}]
monsters = [{{ kind = "orc", name = "{MARKUP}", at = [3, 3] }}]
notes = [{{ text = "{MARKUP}" }}]
""",
    MARKUP,
)

HEROSCRIBE = """\
<?xml version="1.0"?>
<quest name="The Rat's Larder" region="Europe" version="1.0" width="1" height="1">
<board>
<object id="Stairway" left="2.0" top="2.0" rotation="downward" zorder="1"/>
<object id="Door" left="5.0" top="3.0" rotation="rightward" zorder="2"/>
<object id="Goblin" left="8.0" top="3.0" rotation="downward" zorder="3"/>
<object id="LetterA" left="7.0" top="2.0" rotation="downward" zorder="4"/>
<object id="Harpsichord" left="9.0" top="4.0" rotation="downward" zorder="5"/>
</board>
<speech>Something has been at the winter stores.</speech>
<note>A    Gnawed sacks lie everywhere.</note>
<note>Wandering Monster in this quest: Goblin</note>
</quest>
"""


def square(x, y):
    return y * 26 + x
