"""The monsters and spells that community quests name, in lower case and without spaces."""

from undercroft.formats.printed import BASE
from undercroft.games.heroquest.scenario.schema import Stats

RANGES = {"move": (0, 30), "attack": (0, 20), "defend": (0, 20), "body": (1, 99), "mind": (0, 20)}
SPELLS = {spell.replace("-", ""): spell for spell in BASE.chaos_spells}
SPELLS |= {"summonorc": "summon-orcs", "cloudofdread": "cloud-of-chaos"}


def _like(kind: str, species: str, *figures: int) -> Stats:
    move, attack, defend, body, mind = figures
    return Stats(
        kind=kind, species=species, move=move, attack=attack, defend=defend, body=body, mind=mind
    )


# The figures are ours, pitched for a party with no expansion's equipment or hirelings.
BESTIARY = {kind.replace("-", ""): Stats(kind=kind) for kind in BASE.monsters} | {
    "abomination": Stats(kind="fimir"),
    "dreadwarrior": Stats(kind="chaos-warrior"),
    "ogrewarrior": _like("fimir", "Ogre Warrior", 6, 5, 4, 3, 1),
    "ogrechampion": _like("fimir", "Ogre Champion", 6, 5, 4, 4, 1),
    "ogrechieftain": _like("fimir", "Ogre Chieftain", 4, 6, 5, 4, 2),
    "ogrelord": _like("gargoyle", "Ogre Lord", 4, 6, 6, 5, 5),
    "deathmist": _like("mummy", "Death Mist", 6, 2, 4, 1, 0),
    "darkwarrior": _like("chaos-warrior", "Dark Warrior", 8, 4, 4, 2, 3),
    "icegremlin": _like("goblin", "Ice Gremlin", 10, 2, 3, 2, 3),
    "polarwarbear": _like("fimir", "Polar Warbear", 6, 4, 3, 4, 2),
    "yeti": _like("fimir", "Yeti", 8, 3, 3, 4, 2),
    "frozenhorror": _like("gargoyle", "Frozen Horror", 8, 5, 4, 6, 4),
    "giantwolf": _like("fimir", "Giant Wolf", 9, 5, 3, 3, 1),
    "elvenarcher": _like("orc", "Elven Archer", 6, 3, 2, 2, 2),
    "elvenwarrior": _like("chaos-warrior", "Elven Warrior", 6, 4, 3, 2, 2),
    "highmage": _like("chaos-warrior", "High Mage", 5, 5, 5, 4, 8),
    "orcshaman": _like("orc", "Orc Shaman", 7, 5, 5, 4, 7),
    "stormmaster": _like("chaos-warrior", "Storm Master", 6, 5, 5, 4, 6),
    "derfelnecromancer": _like("chaos-warrior", "Necromancer", 6, 4, 6, 4, 7),
    "crossbowman": _like("chaos-warrior", "Crossbowman", 6, 3, 3, 2, 2),
    "halberdier": _like("chaos-warrior", "Halberdier", 6, 3, 3, 2, 2),
    "scout": _like("chaos-warrior", "Scout", 9, 2, 3, 2, 2),
    "swordsman": _like("chaos-warrior", "Swordsman", 5, 4, 5, 2, 2),
}

# What else notes call them: short forms, and German.
OTHER_NAMES = {
    "ogre": "ogrewarrior",
    "oger": "ogrewarrior",
    "warbear": "polarwarbear",
    "polarbear": "polarwarbear",
    "eisbär": "polarwarbear",
    "gremlin": "icegremlin",
    "eisgremlin": "icegremlin",
    "wolf": "giantwolf",
    "wolves": "giantwolf",
    "doomguard": "darkwarrior",
    "mummies": "mummy",
    "mumie": "mummy",
    "ork": "orc",
    "skelett": "skeleton",
    "chaoskrieger": "chaoswarrior",
}
