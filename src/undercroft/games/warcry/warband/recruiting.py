"""Building a warband from every fighter that the player has."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.content.forces import Picks, Recruit
from undercroft.core.content.references import renamed
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted, slug
from undercroft.core.screen.message import Text, listed, say, written
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.entries import Status, Weapon
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.terms import COSTS, runemark
from undercroft.games.warcry.warband import fielding, looks, muster
from undercroft.games.warcry.warband.schema import VERSION, Member, Warband


class Available(NamedTuple):
    profile: Member  # of one fighter, with its faction and alliance spelt out
    source: Warband


def pool(
    content: Catalogue, owned: Sequence[Warband], edited: Warband | None = None
) -> dict[str, Available]:
    """By key. Of namesakes the edited warband's wins, then a list's, then a pack's."""
    lists = [each for each in owned if each.kind == "fighters"]
    warbands = [each for each in owned if each.kind == "warband"]
    found: dict[str, Available] = {}
    for source in (*filter(None, [edited]), *lists, *content.warbands.values(), *warbands):
        for each in source.fighters:
            faction, alliance = each.faction or source.faction, each.alliance or source.alliance
            plain = replace(each, faction=faction, alliance=alliance, count=1, leader=False)
            found.setdefault(muster.key(source, each), Available(plain, source))
    return found


def factions(content: Catalogue, owned: Sequence[Warband]) -> list[str]:
    """Those with a Hero to lead them."""
    profiles = [each.profile for each in pool(content, owned).values()]
    led = {slug(each.faction): each.faction for each in profiles if "hero" in each.runemarks}
    return sorted(led.values(), key=str.casefold)


def alliance_of(faction: str, known: dict[str, Available]) -> str:
    own = (each.profile for each in known.values() if slug(each.profile.faction) == slug(faction))
    return next((profile.alliance for profile in own), "")


def recruits(
    content: Catalogue, faction: str, owned: Sequence[Warband], edited: Warband | None
) -> list[Recruit]:
    """The faction's own, Heroes first, and then those who may join it (WC-WAR-5)."""
    known, found = pool(content, owned, edited), []
    alliance = slug(alliance_of(faction, known))
    drawn = _portraits(faction, known) | (_in_battle(edited) if edited else {})
    for key, (profile, source) in known.items():
        is_own = slug(profile.faction) == slug(faction)
        may_join = alliance and slug(profile.alliance) == alliance and muster.guest_kind(profile)
        if is_own or may_join or source is edited:
            may_lead = is_own and "hero" in profile.runemarks
            name, points, lines = profile.name, profile.points, _lines(profile)
            portrait = drawn.get(key) or looks.portraits([profile])[0]
            art = looks.sided(profile.art if profile.art in content.pictures else portrait, "red")
            found.append(
                Recruit(key, name, profile.faction, points, lines, not is_own, may_lead, art)
            )
    return sorted(found, key=lambda r: (r.is_ally, r.faction, not r.may_lead, -r.points, r.name))


def _portraits(faction: str, known: dict[str, Available]) -> dict[str, str]:
    """By key, if the faction is so small that each of its fighters can have its own."""
    own = {k: e.profile for k, e in known.items() if slug(e.profile.faction) == slug(faction)}
    if len(own) > len(looks.ROLES):
        return {}
    return dict(zip(own, looks.portraits([*own.values()]), strict=True))


def _in_battle(warband: Warband) -> dict[str, str]:
    """By key. A fighter's portrait depends on who else is taken, so that no two look alike."""
    fielded = muster.fielded(warband)
    keys = [muster.key(warband, each) for each in fielded]
    return dict(zip(keys, looks.portraits(fielded, warband.alliance), strict=True))


def _lines(profile: Member) -> tuple[Text, ...]:
    body = [
        say('Move {move}"', move=profile.move),
        say("Toughness {toughness}", toughness=profile.toughness),
        say("Wounds {wounds}", wounds=profile.wounds),
    ]
    return listed([*body, *map(runemark, profile.runemarks)], " · "), *map(_weapon, profile.weapons)


def _weapon(weapon: Weapon) -> Text:
    name = written(weapon.name) or (say("Melee") if weapon.is_melee else say("Missile"))
    hit, critical = weapon.damage
    return say(
        '{name} {reach}": Attacks {attacks}, Strength {strength}, Damage {hit}/{critical}',
        name=name,
        reach=weapon.reach,
        attacks=weapon.attacks,
        strength=weapon.strength,
        hit=hit,
        critical=critical,
    )


def abilities(content: Catalogue, warband: Warband) -> list[tuple[Text, Text]]:
    content, found = fielding.with_warbands(content, {"red": warband}, {}), []
    for key, each in warband.abilities.items():
        needs = listed((COSTS[each.cost], *map(runemark, each.runemarks)), ", ")
        heading: Text = say("{ability} ({needs})", ability=each.noun(), needs=needs)
        found.append((heading, content.text(content.abilities[f"red/{key}"])))
    return found


def picks(warband: Warband) -> Picks:
    fielded = muster.fielded(warband)
    counts = Counter(muster.key(warband, each) for each in fielded)
    leader = next((muster.key(warband, each) for each in fielded if each.leader), "")
    return Picks(warband.name, warband.faction, dict(counts), leader)


def assemble(
    content: Catalogue, wanted: Picks, owned: Sequence[Warband], edited: Warband | None
) -> Warband:
    """Legal or not. A fighter that only the edited warband knows is kept, with a count of 0."""
    known, fighters = pool(content, owned, edited), list[Member]()
    alliance = alliance_of(wanted.faction, known)
    for key, count in wanted.counts.items():
        if key not in known:
            raise BadInput("fighters", f"{quoted(key)} is no longer in your library")
        if not 0 <= count <= muster.MOST:
            raise BadInput(known[key].profile.name, f"take 0 to {muster.MOST} of one fighter")
        if leads := bool(count and key == wanted.leader):
            fighters.insert(0, replace(known[key].profile, leader=True))
        if count > leads:
            fighters.append(replace(known[key].profile, count=count - leads))
    if edited:
        elsewhere = pool(content, [each for each in owned if each != edited])
        fighters += [
            replace(profile, count=0)
            for key, (profile, source) in known.items()
            if source is edited
            and not wanted.counts.get(key)
            and (key not in elsewhere or elsewhere[key].profile != profile)
        ]
    abilities, statuses = _abilities(wanted.faction, fighters, known, edited)
    return Warband(
        version=VERSION,
        game="warcry",
        kind="warband",
        name=wanted.name.strip() or wanted.faction,
        faction=wanted.faction,
        alliance=alliance,
        story=edited.story if edited else "",
        fighters=tuple(
            replace(each, faction="", alliance="")
            if slug(each.faction) == slug(wanted.faction)
            else each
            for each in fighters
        ),
        abilities=abilities,
        statuses=statuses,
    )


def _abilities(
    faction: str, fighters: list[Member], known: dict[str, Available], edited: Warband | None
) -> tuple[dict[str, Ability], dict[str, Status]]:
    """Each fighter brings those of its own faction; an ally's are marked as that faction's."""
    found: dict[str, Ability] = {}
    statuses: dict[str, Status] = {}
    present = dict.fromkeys((slug(faction), *(slug(each.faction) for each in fighters)))
    everyone = {slug(each.profile.faction) for each in known.values()}
    for theirs in present:
        ones = [each.source for each in known.values() if slug(each.profile.faction) == theirs]
        if edited and theirs == slug(edited.faction):
            ones.insert(0, edited)
        if not (source := next((each for each in ones if each is edited or each.abilities), None)):
            continue
        for name, ability in source.abilities.items():
            named = everyone & set(ability.runemarks)
            if theirs not in (named or {slug(source.faction)}):
                continue
            marks = tuple(mark for mark in ability.runemarks if mark != theirs)
            prefix = "" if theirs == slug(faction) else f"{theirs}-"
            copied = renamed(ability, partial(_copy_status, source, prefix, statuses))
            marks += (theirs,) * bool(prefix)
            found[prefix + name.removeprefix(prefix)] = replace(copied, runemarks=marks)
    return found, statuses


def _copy_status(
    source: Warband, prefix: str, into: dict[str, Status], id_: str, sections: Sequence[str], _: str
) -> str:
    if "statuses" not in sections or id_ not in source.statuses:
        return id_
    into[key := prefix + id_.removeprefix(prefix)] = source.statuses[id_]
    return key
