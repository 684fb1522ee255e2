"""The faces of Heroes and monsters, as ids in the art file."""

from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import Profile
from undercroft.games.advanced.state import Model

# Those that a scenario's own monster may give as its `art`.
PORTRAITS = (
    "warrior", "sentry", "champion", "warlord", "warpweaver", "assassin", "goblin-archer", "zombie",
    "statue", "undead-skaven", "witch", "man-at-arms", "sergeant", "rogue", "maiden",
    "goblin", "orc", "fimir", "skeleton", "skeleton-archer", "mummy", "chaos-warrior", "gargoyle",
    "ghoul", "wight", "necromancer", "ogre", "spider", "monster",
)  # fmt: skip
_FACES, _DRESSES = ("human", "dwarf", "elf"), ("warrior", "wizard")


def of(model: Model) -> str:
    if model.profile:
        return profile(model.catalogue, model.profile)
    sheet = model.catalogue.heroes.get(model.sheet)
    return (sheet and sheet.art) or hero(model.catalogue, model.seat, model.kind, model.calling)


def profile(catalogue: Catalogue, kind: Profile) -> str:
    if kind.id in catalogue.own.get("monsters", ()):
        return next(each for each in (kind.art, kind.id, "monster") if each in PORTRAITS)
    return kind.art or kind.id


def hero(catalogue: Catalogue, seat: str, race: str, calling: str) -> str:
    """Each seat has its own colours and device, so that two Elves can be told apart."""
    face, chosen = catalogue.races[race].art or _FACES[0], catalogue.callings.get(calling)
    if face not in _FACES:
        return face
    if chosen and chosen.art in _DRESSES:
        return f"{seat}-{face}-{chosen.art}"
    return f"{seat}-{face}-{_DRESSES[bool(chosen and 'caster' in chosen.traits)]}"
