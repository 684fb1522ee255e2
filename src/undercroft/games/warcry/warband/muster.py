"""What makes a warband legal (WC-WAR-3 to WC-WAR-5, WC-PLN-2)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.files.text import slug
from undercroft.games.warcry.warband.schema import Profile, Warband

POINTS, FEWEST, MOST, HEROES = 1000, 3, 15, 3
GUESTS = {"ally": 2, "thrall": 3, "monster": 1}
_PLURALS = {"ally": "allies", "thrall": "Thralls", "monster": "Monsters"}
WIDEST_IN_DUNGEON = 75
MM_PER_INCH = 25.4


def fielded(warband: Warband) -> list[Profile]:
    """One for each fighter."""
    return [profile for profile in warband.fighters for _ in range(profile.count)]


def points(warband: Warband) -> int:
    return sum(profile.points for profile in fielded(warband))


def radius(profile: Profile, dungeon: bool) -> float:
    """In inches."""
    wounds = profile.wounds
    across = profile.base or (
        25 if wounds <= 10 else 32 if wounds < 20 else 40 if wounds < 30 else 50
    )
    return (min(across, WIDEST_IN_DUNGEON) if dungeon else across) / MM_PER_INCH / 2


def key(warband: Warband, profile: Profile) -> str:
    """What tells it from every other fighter in a library."""
    return f"{slug(profile.faction or warband.faction)}/{slug(profile.name)}"


def is_own(warband: Warband, profile: Profile) -> bool:
    return slug(profile.faction) in ("", slug(warband.faction))


def guest_kind(profile: Profile) -> str:
    marks = profile.runemarks
    kinds = (kind for kind in ("monster", "thrall", "ally") if kind in marks)
    return next(kinds, "ally" if "hero" in marks else "")


def faults(warband: Warband, dungeon: bool = False) -> list[Refusal]:
    fighters, found = fielded(warband), []
    heroes = [each for each in fighters if "hero" in each.runemarks]
    leaders = [each for each in fighters if each.leader]
    if not FEWEST <= len(fighters) <= MOST:
        found.append(f"A warband has {FEWEST} to {MOST} fighters, not {len(fighters)}.")
    if points(warband) > POINTS:
        found.append(f"It costs {points(warband)} points, and the limit is {POINTS}.")
    if len(heroes) > HEROES:
        found.append(f"It has {len(heroes)} Heroes, and the limit is {HEROES}.")
    if len(leaders) != 1 or leaders[0] not in heroes or not is_own(warband, leaders[0]):
        found.append("One Hero of its own faction must be its leader.")
    refusals = [Refusal("WC-WAR-4", reason) for reason in found]
    refusals += [Refusal("WC-WAR-5", reason) for reason in _guest_faults(warband, fighters)]
    if dungeon:
        barred = [p.name for p in fighters if "monster" in p.runemarks or "mount" in p.runemarks]
        for name in dict.fromkeys(barred):
            refusals.append(Refusal("WC-PLN-2", f"{name} is a Monster or Mount: not in a dungeon."))
    return refusals


def _guest_faults(warband: Warband, fighters: list[Profile]) -> list[str]:
    guests = [p for p in fighters if not is_own(warband, p) or "monster" in p.runemarks]
    found = []
    for guest in dict.fromkeys(guests):
        if slug(guest.alliance) not in ("", slug(warband.alliance)):
            found.append(f"{guest.name} is of another Grand Alliance.")
        if not guest_kind(guest):
            found.append(
                f"{guest.name} is of another faction, and no Hero, Ally, Thrall or Monster."
            )
    for kind, most in GUESTS.items():
        if (count := sum(guest_kind(guest) == kind for guest in guests)) > most:
            found.append(f"It has {count} {_PLURALS[kind]}, and the limit is {most}.")
    return found
