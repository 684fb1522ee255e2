"""The faces of Heroes and monsters, as ids in the art file."""

from undercroft.games.advanced.catalogue import DRESSES, FACES, Catalogue
from undercroft.games.advanced.entries import Profile
from undercroft.games.advanced.state import Model

# Those that a scenario's own monster may give as its `art`.
PORTRAITS = (
    "warrior", "sentry", "champion", "warlord", "warpweaver", "assassin", "goblin-archer", "zombie",
    "statue", "undead-skaven", "witch", "man-at-arms", "sergeant", "rogue", "maiden",
    "goblin", "orc", "fimir", "skeleton", "skeleton-archer", "mummy", "chaos-warrior", "gargoyle",
    "ghoul", "wight", "necromancer", "ogre", "spider", "monster",
)  # fmt: skip


def of(model: Model) -> str:
    if model.profile:
        return profile(model.catalogue, model.profile)
    sheet = model.catalogue.heroes.get(model.sheet)
    return hero(model.catalogue, model.seat, model.kind, model.calling, sheet.art if sheet else "")


def profile(catalogue: Catalogue, kind: Profile) -> str:
    if kind.id in catalogue.own.get("monsters", ()):
        return next(each for each in (kind.art, kind.id, "monster") if each in PORTRAITS)
    return catalogue.drawn_as(kind.art or kind.id)[0]


def hero(catalogue: Catalogue, seat: str, race: str, calling: str, own: str = "") -> str:
    """Each seat has its own colours and device, so that two Elves can be told apart."""
    chosen = catalogue.callings.get(calling)
    own = own or (chosen.art if chosen and chosen.art.partition("--")[0] not in DRESSES else "")
    art = own or catalogue.races[race].art or FACES[0]
    face, joint, ring = art.partition("--")
    if face not in FACES:
        return catalogue.drawn_as(art)[0]
    dress = DRESSES[bool(chosen and "caster" in chosen.traits)]
    return f"{seat}-{face}-{chosen.art if chosen and chosen.art in DRESSES else dress}{joint}{ring}"
