"""A skirmish of three against three, round a pack's fighter or ability."""

from msgspec.structs import replace

from undercroft.core.content.pack import Source
from undercroft.core.content.trials import BOT, Bout, Trial, Trials, in_full, laid_over
from undercroft.core.engine.game import Setup
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.entries import FighterKind, PackAbility
from undercroft.games.warcry.scenario import library
from undercroft.games.warcry.state import BLUE, RED, SEATS
from undercroft.games.warcry.warband import muster, writer
from undercroft.games.warcry.warband.library import recast
from undercroft.games.warcry.warband.schema import Member

_MARK = "trial"  # a runemark, which keeps an ability that is being weighed to one side


def fight(catalogue: Catalogue, bout: Bout) -> Trial:
    entry, sources, is_dungeon = bout.entry, catalogue.packs[1:], False
    red, blue = entry, bout.model
    if bout.section == "abilities":
        red = blue = _user(catalogue, entry)
        is_dungeon = entry.dungeon
        if bout.size:
            sources = (*sources, _marking(catalogue, entry))
            red = red if bout.is_left_out else replace(red, runemarks=(*red.runemarks, _MARK))
    maps = library.built_in().values()
    scenario = replace(
        next(each for each in maps if bool(each.terrain.dungeon) == is_dungeon),
        name=entry.name,
        story="",
        next="",
        sources=sources,
        victory=next(id_ for id_, card in catalogue.victories.items() if card.goal == "attrition"),
        features_each=0,
    )
    forces = {RED: _three(catalogue, red), BLUE: _three(catalogue, blue)}
    own, other = (
        f"{each.noun('counted', muster.FEWEST)} at {each.points} points each"
        for each in (red, blue)
    )
    options = (option,) if (option := getattr(entry, "option", None)) else ()
    setup = Setup(dict.fromkeys(SEATS, BOT), options, forces=forces)
    return Trial(scenario, setup, RED, (RED,), f"{own} against {other}", "The first three")


def _user(catalogue: Catalogue, ability: PackAbility) -> FighterKind:
    """The plainest fighter who has it; or else one of its faction, given the runemarks."""
    kinds = [it for it in catalogue.fighters.values() if ability.faction in ("", it.faction)]
    kind = min(kinds, key=lambda each: (not ability.suits(each.runemarks), each.points))
    if ability.suits(kind.runemarks):
        return kind
    marks = (*kind.runemarks, *ability.runemarks, *ability.any_of[:1])
    return replace(
        kind, runemarks=tuple(m for m in dict.fromkeys(marks) if m not in ability.none_of)
    )


def _marking(catalogue: Catalogue, ability: PackAbility) -> Source:
    """A pack in which it needs the mark, and nothing else: its user has the rest."""
    old = in_full(ability.id)
    marked = {"like": old, "replaces": old, "runemarks": [_MARK]}
    return laid_over(catalogue, "warcry", {"abilities": {"marked": marked}})


def _three(catalogue: Catalogue, kind: FighterKind) -> str:
    """A legal warband, whatever they are: one is made a Hero to lead it."""
    marks = tuple(each for each in kind.runemarks if each not in muster.GUESTS)
    points = min(kind.points, muster.POINTS // muster.FEWEST)
    plain = recast(kind, Member, faction="", runemarks=marks, points=points)
    leader = replace(
        plain,
        name=f"{kind.name[:90]} (leader)",
        runemarks=(*dict.fromkeys((*marks, "hero")),),
        leader=True,
    )
    fighters = (leader, replace(plain, count=muster.FEWEST - 1))
    return writer.write(replace(catalogue.warbands[kind.faction], fighters=fighters))


TRIALS = Trials(
    sections=("fighters", "abilities"),
    additions=("abilities",),
    fight=fight,
    sizes=range(1, 2),
    games=100,
)
