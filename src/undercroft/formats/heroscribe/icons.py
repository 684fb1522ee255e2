"""What HeroScribe's icons are to us, by their ids in lower case."""

from undercroft.formats.bestiary import BESTIARY
from undercroft.formats.printed import BASE

BLOCKS = {"singleblockedsquare": 1, "doubleblockedsquare": 2}  # their lengths

FURNITURE = {
    "stairway": "stairs",
    "treasurechest": "chest",
    "treasurechesttrap": "chest",
    "throne": "throne",
    "ogrethrone": "throne",
    "bookcase": "bookcase",
    "cupboard": "cupboard",
    "fireplace": "fireplace",
    "weaponsrack": "weapons-rack",
    "table": "table",
    "alchemistsbench": "alchemists-bench",
    "sorcererstable": "sorcerers-table",
    "tomb": "tomb",
    "rack": "rack",
}

DOORS = ("door", "opendoor", "doorin", "doorout", "doublearrowdoor")
EXPANSION_DOORS = ("stonedoorway", "doortrap", "portcullis")
SECRET_DOORS = ("secretdoor", "secretdooralternate")

TRAPS: dict[str, str] = {
    "pittrap": "pit",
    "speartrap": "spear",
    "fallingrock": "falling-block",
    "treasurechesttrap": "furniture",
}
EXPANSION_TRAPS: dict[str, str] = {
    "deeppittrap": "pit",
    "deeppittrapalternate": "pit",
    "longpittrap": "pit",
    "swingingbladetrap": "spear",
    "swingingaxe": "spear",
    "starburst": "spear",
    "stalactite": "spear",
    "firebursttrap": "spear",
    "hurricanetrap": "spear",
}

KNOWN = {
    *BLOCKS,
    *FURNITURE,
    *DOORS,
    *EXPANSION_DOORS,
    *SECRET_DOORS,
    *TRAPS,
    *EXPANSION_TRAPS,
    *BESTIARY,
    *BASE.heroes,
}
