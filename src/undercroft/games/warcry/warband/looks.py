"""Telling a warband's fighters apart: a portrait and a short name for each."""

from collections.abc import Iterator, Sequence

from undercroft.core.files.text import slug
from undercroft.games.warcry.warband.schema import ARTS, Member

# Each is drawn as a human, and again for each of the other Grand Alliances.
ROLES = (
    "blade", "axe", "brute", "spear", "reaper", "minion", "shield", "champion", "mage", "archer",
)  # fmt: skip
_KINS = ("chaos", "death", "destruction")
PORTRAITS = (*ARTS, *(f"{kin}-{role}" for kin in _KINS for role in ROLES))
_BY_WEAPON = {
    "axe": "axe", "scythe": "reaper", "hook": "reaper", "club": "brute", "mace": "brute",
    "hammer": "brute", "unarmed": "brute", "sword": "blade", "dagger": "blade", "blast": "mage",
}  # fmt: skip
_LONG_SHOT = 6  # inches
_SHORT = 18  # letters that fit on a line of a sheet


def _suited(profile: Member) -> Iterator[str]:
    """The roles that it could be drawn in, the best first."""
    marks = set(profile.runemarks)
    reach = max((weapon.range for weapon in profile.weapons), default=1)
    signs = {
        "beast": marks & {"beast", "monster"},
        "wraith-lord": marks >= {"wraith", "hero"},
        "mage": marks & {"mystic", "priest"},
        "ghost": "wraith" in marks,
        "archer": reach >= _LONG_SHOT,
        "champion": "hero" in marks,
        "shield": "bulwark" in marks,
        "minion": "minion" in marks,
        "brute": "brute" in marks,
    }
    yield from (role for role, fits in signs.items() if fits)
    for weapon in profile.weapons:
        if role := _BY_WEAPON.get(slug(weapon.name)):
            yield role
    yield from ["spear"] * (reach > 1)
    yield from ROLES


def portraits(profiles: Sequence[Member], alliance: str = "") -> list[str]:
    """One for each. Fighters of different names share one only if they ask to, or none is left."""
    kinds = {each.name: each for each in reversed(profiles)}
    chosen = {name: each.art for name, each in kinds.items() if each.art in ARTS}
    suited = {each.name: [*dict.fromkeys(_suited(each))] for each in profiles}
    for rank in range(len(ARTS)):  # by rounds, so that no second choice takes another's first
        for name, roles in suited.items():
            if name not in chosen and rank < len(roles) and roles[rank] not in chosen.values():
                chosen[name] = roles[rank]
    return [
        _of_kin(chosen.get(each.name, suited[each.name][0]), slug(each.alliance or alliance))
        for each in profiles
    ]


def _of_kin(role: str, kin: str) -> str:
    return f"{kin}-{role}" if kin in _KINS and role in ROLES else role


def _shortenings(name: str) -> tuple[str, ...]:
    stem, _, gear = name.partition(" with ")
    if len(name) <= _SHORT or not stem.strip() or not gear.split():
        return (name,) * 3
    return stem, f"{stem} ({gear.split()[-1]})", name


def names(profiles: Sequence[Member]) -> list[tuple[str, int]]:
    """A long name drops its weapons, unless they tell it from another. Namesakes get numbers."""
    forms = {each.name: _shortenings(each.name) for each in profiles}

    def shortest(name: str) -> str:
        taken = {form for other, theirs in forms.items() if other != name for form in theirs}
        return next((form for form in forms[name] if form not in taken), name)

    short = [shortest(each.name) for each in profiles]
    return [
        (name, short[:place].count(name) if short.count(name) > 1 else 0)
        for place, name in enumerate(short, 1)
    ]


def sided(art: str, seat: str) -> str:
    """Our portraits, with or without a pack's ring round them, come on each side's colour."""
    return f"{seat}-{art}" if art.partition("--")[0] in PORTRAITS else art
