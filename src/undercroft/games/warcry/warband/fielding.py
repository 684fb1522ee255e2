"""Two warbands as the entries of a battle's own catalogue."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from undercroft.core.content.laying import with_ability_ids
from undercroft.core.content.references import renamed
from undercroft.core.engine.table import Seat
from undercroft.core.files.text import slug
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.entries import Faction, Fielded
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.warband import looks, muster
from undercroft.games.warcry.warband.library import recast
from undercroft.games.warcry.warband.schema import Warband

OWN = "own-"  # before its key, in an action or an answer that names a warband's own ability


def common(content: Catalogue, dungeon: bool, options: Sequence[str]) -> dict[str, Ability]:
    """By what actions call them. One that stands in for another is called as that is."""
    there = [
        each
        for each in content.common
        if (dungeon or not each.dungeon) and each.option in (None, *options)
    ]
    usual: dict[str, Ability] = {each.id: each for each in there if not each.instead_of}
    return usual | {each.instead_of: each for each in there if each.instead_of}


def with_warbands(
    content: Catalogue, warbands: Mapping[Seat, Warband], shared: Mapping[str, Ability]
) -> Catalogue:
    own: dict[str, dict[str, Any]] = {
        "factions": {},
        "fighters": {},
        "abilities": {},
        "statuses": {},
    }
    for seat, warband in warbands.items():
        abilities = dict(_abilities(warband, seat))
        own["factions"][seat] = Faction(id=seat, name=warband.name, roster={})
        own["abilities"] |= {each.id: each for each in abilities.values()}
        for key, status in warband.statuses.items():
            own["statuses"][f"{seat}/{key}"] = with_ability_ids(replace(status, id=f"{seat}/{key}"))
        fighters = _fighters(content, warband, seat, {**abilities, **shared})
        own["fighters"] |= {each.id: each for each in fighters}
    return content.with_own(own)


def _abilities(warband: Warband, seat: Seat) -> Iterator[tuple[str, Ability]]:
    """They are for its own faction, unless they name an ally's (WC-WAR-5)."""
    allies = {slug(each.faction) for each in warband.fighters if not muster.is_own(warband, each)}

    def in_full(id_: str, sections: tuple[str, ...], _where: str) -> str:
        return f"{seat}/{id_}" if sections == ("statuses",) and id_ in warband.statuses else id_

    for key, ability in warband.abilities.items():
        marks = ability.runemarks
        if not allies & {*marks, *ability.any_of}:
            marks += (slug(warband.faction),)
        yield OWN + key, replace(renamed(ability, in_full), id=f"{seat}/{key}", runemarks=marks)


def _fighters(
    content: Catalogue, warband: Warband, seat: Seat, abilities: Mapping[str, Ability]
) -> Iterator[Fielded]:
    members = muster.fielded(warband)
    looked = zip(
        members, looks.names(members), looks.portraits(members, warband.alliance), strict=True
    )
    for place, (member, (called, number), portrait) in enumerate(looked, 1):
        marks = (*member.runemarks, slug(member.faction or warband.faction))
        yield recast(
            member,
            Fielded,
            id=f"{seat}-{place}",
            art=looks.sided(member.art if member.art in content.pictures else portrait, seat),
            seat=seat,
            marks=marks,
            called=called,
            number=number,
            knows={name: each.id for name, each in abilities.items() if each.suits(marks)},
        )
