"""What makes a warband legal (WC-WAR-3 to WC-WAR-5, WC-PLN-2)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.files.text import slug
from undercroft.core.screen.message import Text, say, written
from undercroft.games.warcry.entries import Profile
from undercroft.games.warcry.warband.schema import Member, Warband

POINTS, FEWEST, MOST, HEROES = 1000, 3, 15, 3
GUESTS = {"ally": 2, "thrall": 3, "monster": 1}
_TOO_MANY = {
    "ally": say("It has {count} allies, and the limit is {most}."),
    "thrall": say("It has {count} Thralls, and the limit is {most}."),
    "monster": say("It has {count} Monsters, and the limit is {most}."),
}
WIDEST_IN_DUNGEON = 75
MM_PER_INCH = 25.4


def fielded(warband: Warband) -> list[Member]:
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


def key(warband: Warband, profile: Member) -> str:
    """What tells it from every other fighter in a library."""
    return f"{slug(profile.faction or warband.faction)}/{slug(profile.name)}"


def is_own(warband: Warband, profile: Member) -> bool:
    return slug(profile.faction) in ("", slug(warband.faction))


def guest_kind(profile: Member) -> str:
    marks = profile.runemarks
    kinds = (kind for kind in ("monster", "thrall", "ally") if kind in marks)
    return next(kinds, "ally" if "hero" in marks else "")


def faults(warband: Warband, dungeon: bool = False) -> list[Refusal]:
    fighters, found = fielded(warband), []
    heroes = [each for each in fighters if "hero" in each.runemarks]
    size, cost = len(fighters), str(points(warband))
    leaders = [each for each in fighters if each.leader]
    if not FEWEST <= len(fighters) <= MOST:
        found.append(
            say(
                "A warband has {fewest} to {most} fighters, not {size}.",
                fewest=FEWEST,
                most=MOST,
                size=size,
            )
        )
    if points(warband) > POINTS:
        found.append(
            say("It costs {points} points, and the limit is {most}.", points=cost, most=str(POINTS))
        )
    if len(heroes) > HEROES:
        found.append(
            say("It has {count} Heroes, and the limit is {most}.", count=len(heroes), most=HEROES)
        )
    if len(leaders) != 1 or leaders[0] not in heroes or not is_own(warband, leaders[0]):
        found.append(say("One Hero of its own faction must be its leader."))
    refusals = [Refusal("WC-WAR-4", reason) for reason in found]
    refusals += [Refusal("WC-WAR-5", reason) for reason in _guest_faults(warband, fighters)]
    if dungeon:
        barred = [p.name for p in fighters if "monster" in p.runemarks or "mount" in p.runemarks]
        for name in dict.fromkeys(barred):
            refusals.append(
                Refusal(
                    "WC-PLN-2",
                    say("{name} is a Monster or Mount: not in a dungeon.", name=written(name)),
                )
            )
    return refusals


def _guest_faults(warband: Warband, fighters: list[Member]) -> list[Text]:
    guests = [p for p in fighters if not is_own(warband, p) or "monster" in p.runemarks]
    found: list[Text] = []
    for guest in dict.fromkeys(guests):
        if slug(guest.alliance) not in ("", slug(warband.alliance)):
            found.append(say("{guest} is of another Grand Alliance.", guest=guest.noun()))
        if not guest_kind(guest):
            found.append(
                say(
                    "{guest} is of another faction, and no Hero, Ally, Thrall or Monster.",
                    guest=guest.noun(),
                )
            )
    for kind, most in GUESTS.items():
        if (count := sum(guest_kind(guest) == kind for guest in guests)) > most:
            found.append(_TOO_MANY[kind].given(count=count, most=most))
    return found
