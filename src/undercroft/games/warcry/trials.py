"""A skirmish of three of a pack's fighter against three of the nearest in the base game."""

from msgspec.structs import replace

from undercroft.core.content.trials import BOT, Bout, Trial, Trials
from undercroft.core.engine.game import Setup
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.entries import FighterKind
from undercroft.games.warcry.scenario import library
from undercroft.games.warcry.state import BLUE, RED, SEATS
from undercroft.games.warcry.warband import muster, writer
from undercroft.games.warcry.warband.library import recast
from undercroft.games.warcry.warband.schema import Member


def fight(catalogue: Catalogue, bout: Bout) -> Trial:
    in_the_open = next(each for each in library.built_in().values() if not each.terrain.dungeon)
    scenario = replace(
        in_the_open,
        name=bout.entry.name,
        story="",
        next="",
        sources=catalogue.packs[1:],
        victory=next(id_ for id_, card in catalogue.victories.items() if card.goal == "attrition"),
        features_each=0,
    )
    forces = {RED: _three(catalogue, bout.entry), BLUE: _three(catalogue, bout.model)}
    own, other = (
        f"{each.noun('counted', muster.FEWEST)} at {each.points} points each"
        for each in (bout.entry, bout.model)
    )
    about = f"{own} against {other}"
    return Trial(scenario, Setup(dict.fromkeys(SEATS, BOT), forces=forces), RED, (RED,), about)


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


TRIALS = Trials(sections=("fighters",), fight=fight, sizes=range(1, 2), games=100)
