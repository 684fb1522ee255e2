"""A small Advanced HeroQuest scenario whose own dice tables leave little to chance."""

# Each passage has a door; each door hides the quest room, with one feeble guard and a chest.
# The chest is always trapped, and the trap is an alarm that nobody answers.
CRYPT = """\
version = 1
game = "advanced"
name = "The Short Crypt"
levels = 1
prize = "the tin crown"
characters = []

[monsters.dozer]
name = "Dozy Guard"
ws = 1
bs = 1
s = 1
t = 1
sp = 1
br = 1
int = 1
w = 1
dice = 0

[tables]
passage-length = { 1-12 = "one-section" }
passage-features = { 2-24 = "one-door" }
passage-end = { 2-24 = "dead-end" }
room-type = { 1-12 = "quest" }
room-doors = { 1-12 = "nothing" }
quest-room = { 1-12 = "1 dozer" }
wanderers = { 1-12 = "" }
solo-turn = { 1-12 = "nothing" }
solo-combat = { 1-12 = "nothing" }
solo-chest = { 1-12 = "trap" }
chest-trap = { 1-12 = "alarm" }
"""

# The first passage ends in stairs down.
STAIRWELL = CRYPT.replace("levels = 1", "levels = 2").replace('"dead-end"', '"stairs-down"')

# Wanderers come at once, at the far end of a long passage.
PROWLED = (
    CRYPT.replace('wanderers = { 1-12 = "" }', 'wanderers = { 1-12 = "3 dozer" }')
    .replace('solo-turn = { 1-12 = "nothing" }', 'solo-turn = { 1-12 = "wanderers" }')
    .replace("one-section", "three-sections")
)

PAIR = {"seat.hero-3": "", "seat.hero-4": ""}
