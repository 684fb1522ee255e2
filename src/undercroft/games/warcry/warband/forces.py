"""All that the rest of Undercroft knows of warbands."""

from typing import Any

from undercroft.core.content.forces import Forces, Summary
from undercroft.games.warcry.warband import checker, library, muster, reader, recruiting, writer
from undercroft.games.warcry.warband.schema import Profile, Warband


def _members(warband: Warband) -> list[Profile]:
    return list(warband.fighters) if warband.kind == "fighters" else muster.fielded(warband)


def _summary(warband: Warband) -> Summary:
    members = _members(warband)
    factions = (warband.faction, *(each.faction for each in members))
    return Summary(
        warband.name,
        warband.story,
        tuple(dict.fromkeys(filter(None, factions))),
        sum(each.points for each in members),
        len(members),
        is_list=warband.kind == "fighters",
    )


def _outline(warband: Warband) -> list[dict[str, Any]]:
    return [
        {key: getattr(each, key) for key in ("name", "points", "move", "toughness", "wounds")}
        | {"faction": each.faction or warband.faction}
        for each in _members(warband)
    ]


FORCES = Forces(
    noun="warband",
    points=muster.POINTS,
    common_abilities="WC-ABL-1",
    built_in=library.built_in,
    read=reader.read,
    write=writer.write,
    check=checker.check,
    barred=lambda warband, scenario: checker.barred(warband, scenario.terrain.dungeon),
    summary=_summary,
    outline=_outline,
    factions=recruiting.factions,
    recruits=recruiting.recruits,
    abilities=recruiting.abilities,
    picks=recruiting.picks,
    assemble=recruiting.assemble,
)
