"""All that the rest of Undercroft knows of warbands."""

from functools import partial
from typing import Any

from undercroft.core.content.forces import Forces, Summary
from undercroft.core.screen.message import say
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.warband import checker, muster, reader, recruiting, writer
from undercroft.games.warcry.warband.schema import Member, Warband


def _members(warband: Warband) -> list[Member]:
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


def forces(content: Catalogue) -> Forces:
    return Forces(
        noun=say("warband"),
        points=muster.POINTS,
        common_abilities="WC-ABL-1",
        built_in=lambda: content.warbands,
        read=reader.read,
        write=writer.write,
        check=partial(checker.check, content),
        barred=lambda warband, scenario: checker.barred(content, warband, scenario.terrain.dungeon),
        summary=_summary,
        outline=_outline,
        factions=partial(recruiting.factions, content),
        recruits=partial(recruiting.recruits, content),
        abilities=partial(recruiting.abilities, content),
        picks=recruiting.picks,
        assemble=partial(recruiting.assemble, content),
    )
