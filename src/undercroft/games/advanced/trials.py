"""A fight in one designed room, round a pack's Hero or monster."""

from undercroft.core.content.trials import BOT, Bout, Trial, Trials
from undercroft.core.engine.game import Setup
from undercroft.core.screen.message import listed
from undercroft.games.advanced.catalogue import SEATS, Catalogue
from undercroft.games.advanced.dungeon.design import Design, Guard, Piece, Section
from undercroft.games.advanced.entries import Monster
from undercroft.games.advanced.scenario.goal import Goal
from undercroft.games.advanced.scenario.schema import VERSION, Scenario
from undercroft.games.advanced.state import HEROES_SIDE, MASTER, MASTER_SIDE
from undercroft.games.advanced.vocabulary.story import Win
from undercroft.games.advanced.vocabulary.trigger import Trigger

_PLACES = [(x, y) for x in (7, 9, 11, 8, 10) for y in (3, 1, 5, 2, 4, 0, 6)]
_USUAL_POINTS = 4  # of monsters, against two Heroes
_ONE_POINT = 9  # what `points` works out for the commonest monster
_NO_MORE = {"solo-turn": {"1-12": "nothing"}, "solo-combat": {"1-12": "nothing"}}


def fight(catalogue: Catalogue, bout: Bout) -> Trial:
    section, entry, model, size, _ = bout
    base = Catalogue.of()
    ready = [catalogue.heroes[each] for each in base.heroes]
    common = next(catalogue.monsters[id_] for id_, kind in base.monsters.items() if kind.pv == 1)
    if section == "monsters":
        foes = [entry] * (size or max(1, int(_USUAL_POINTS / max(1, points(entry)))))
        party = ready if size else ready[:: len(ready) - 1]
    else:
        foes = [common] * (size or _USUAL_POINTS)
        party = [entry, next(each for each in ready if each.id not in (entry.id, model.id))]
    kinds = foes[0].noun("counted", len(foes))
    if "thief" in foes[0].traits:  # it does not stay to be slain, so another must
        foes = [*foes[: len(_PLACES) - 1], common]
    room = Design(
        name=entry.name,
        comes="level",
        sections=(Section(at=(0, 0), across=12, down=7),),
        features=(Piece(kind="stairs-out", at=(0, 2)),),
        monsters=tuple(Guard(kind=kind.id, at=at) for kind, at in zip(foes, _PLACES, strict=False)),
    )
    scenario = Scenario(
        version=VERSION,
        game="advanced",
        name=entry.name,
        sources=catalogue.packs[1:],
        levels=1,
        characters=(),
        tables=_NO_MORE,
        goals=(Goal(kind="slay", monster=foes[-1].id),),
        triggers=(Trigger(when="done", effects=(Win(),)),),
        designs=(room,),
    )
    seats = dict(zip(SEATS, (each.id for each in party), strict=False))
    is_chosen = len(catalogue.heroes) > len(SEATS)  # else set-up offers no choice
    usual = {hero.id: seat for seat, hero in catalogue.seated.items()}
    seats = seats if is_chosen else {usual[hero]: hero for hero in seats.values()}
    names = listed(each.noun() for each in party)
    return Trial(
        scenario,
        Setup(dict.fromkeys([*seats, MASTER], BOT), answers=seats if is_chosen else {}),
        MASTER_SIDE if section == "monsters" else HEROES_SIDE,
        tuple(seats),
        f"{names} against {kinds}",
        "The monsters" if section == "monsters" else "The Heroes",
    )


def points(entry: Monster) -> float:
    """The points value that its numbers suggest: its blows, in the time that it lasts."""
    lasts = entry.w / max(1, 13 - entry.t)  # a damage die wounds on its Toughness or more
    return entry.ws * max(entry.dice, 1) * lasts / _ONE_POINT


TRIALS = Trials(
    sections=("heroes", "monsters"),
    fight=fight,
    sizes=range(1, len(_PLACES) + 1),
    games=100,
    strength=lambda entry: points(entry) if isinstance(entry, Monster) else 1,
)
