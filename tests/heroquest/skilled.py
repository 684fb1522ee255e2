"""Positions in which the Barbarian, a beast or an item has an ability of the test's own."""

from tests.heroquest.position import begin, position, quest
from undercroft.core.engine.game import PERSON, Setup

HEAD = 'kind = "pack"\nformat = 1\ngame = "heroquest"\nid = "p"\nname = "Test"\n'
SKILL = "barbarian/it"
STAIRS = [{"kind": "stairs", "at": (1, 1)}]
SEAL = """
[statuses.seal]
name = "A seal"
art = "orc"
shape = { attack = 4, defend = 1, move = 1 }
until = "wounded"
[statuses.seal.abilities.back]
name = "Back"
cost = "free"
effects = [{ do = "cure", id = "seal" }]
"""
HELP = """
[hirelings.porter]
name = "Porter"
price = 50
wage = 20
body = 2
[hirelings.guard]
name = "Guard"
price = 60
[hirelings.dog]
name = "Dog"
price = 30
animal = true
"""


def pack(text):
    return {"sources": [{"texts": [("p.toml", HEAD + text)]}]}


def skill(ability, hero="barbarian"):
    head = f'[heroes.h]\nreplaces = "{hero}"\nlike = "{hero}"\n[heroes.h.abilities.it]\n'
    return f'{head}name = "It"\n{ability}\n'


def with_skill(drawing, ability, more="", **fields):
    return position(drawing, **pack(skill(ability) + more), **fields)


def with_item(drawing, keys, ability="", **fields):
    power = f"[items.it.abilities.power]\n{ability}" if ability else ""
    text = f'[items.it]\nname = "It"\n{keys}\n{power}'
    return position(drawing, **pack(text), **fields).equip("barbarian", "p:it")


def with_beast(drawing, ability, **fields):
    text = f'[monsters.beast]\nbody = 3\n[monsters.beast.abilities.it]\nname = "It"\n{ability}'
    return position(drawing, X={"kind": "p:beast", "name": "Beast"}, **pack(text), **fields)


def at_the_armory(party, heroes="B", text=HELP):
    return begin(quest(pieces=STAIRS, **pack(text)), heroes, party=party)


def party_with(gold, *followers):
    kit = f'"gold": {gold}, "items": [["broadsword"]], "followers": {[*followers]}'
    return f'{{"version": 2, "heroes": {{"barbarian": {{{kit}}}}}}}'.replace("'", '"')


def seated(*heroes):
    return Setup({**dict.fromkeys(heroes, PERSON), "master": "random"})
