"""What to try next in a quest with locks and triggers. Each try leaves a mark, so all run out."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Text, say, written
from undercroft.games.heroquest.actions import Action, Give, Open, SearchTraps, SearchTreasure
from undercroft.games.heroquest.bots.heroes import errands, fixtures, journeys, travel, wariness
from undercroft.games.heroquest.bots.heroes.errands import Errand
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook, is_able, is_fighter
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import figures, goals, searching, sight
from undercroft.games.heroquest.state import Door, Hero, Known
from undercroft.space.grid import Mask, first_in

KINDS = ("traps", "tread", "retry", "hand-over", "cross", "work")
TOO_LATE = 160  # the round from which the party tries no more long shots
RIDDLE = 3  # more tries at a door that was held shut, since it may have asked something
MOST_TRIES = 8


def next_errand(look: Outlook) -> Errand | None:
    """None when nothing is left but to leave."""
    is_keen = wariness.idle_rounds(look.known) < wariness.HOMESICK
    if is_keen and (errand := next(filter(None, _in_order(look)), None)):
        return errand
    if _has_the_exit(look):
        return _magic_door(look) if look.goals and not _is_weary(look.known) else None
    return journeys.towards(look, _has_the_exit) or _magic_door(look)


def _magic_door(look: Outlook) -> Errand | None:
    doors = (door for door in _stuck(look) if door.leads_away)
    return next(
        (Errand("retry", door.sides, say("That door leads elsewhere.")) for door in doors), None
    )


def _is_weary(known: Known) -> bool:
    return known.round >= TOO_LATE or wariness.idle_rounds(known) >= wariness.WEARY


def _in_order(look: Outlook) -> Iterator[Errand | None]:
    yield errands.nearest(look, errands.for_the_goal(look))
    yield _stray_captive(look)
    if _is_done(look):
        yield errands.nearest(look, errands.spoils(look))
        return
    if not look.goals and not _is_friend_shut_in(look):
        yield journeys.towards(look, _has_the_exit)
    yield from _leads(look, errands.spoils(look))
    yield journeys.towards(look, _has_a_lead)
    if not _is_weary(look.known):
        yield from _long_shots(look)
        yield journeys.towards(look, lambda there: any(_long_shots(there)))


def _stray_captive(look: Outlook) -> Errand | None:
    """A door has shut between them, and he cannot open it."""
    edges = look.known.edges
    for captive in look.known.heroes:
        if (
            captive.kind == "captive"
            and captive in look.company
            and not edges.region(1 << captive.at, look.ground) >> look.leader.at & 1
        ):
            return Errand(
                "visit",
                edges.beside(1 << captive.at),
                say("Going back for {captive}.", captive=written(captive.name)),
            )
    return None


def _has_the_exit(look: Outlook) -> bool:
    return bool(look.way_out)


def _has_a_lead(look: Outlook) -> bool:
    return bool(errands.nearest(look, errands.for_the_goal(look))) or any(_leads(look, []))


def _is_done(look: Outlook) -> bool:
    return look.is_homeward and not _is_friend_shut_in(look)


def _is_friend_shut_in(look: Outlook) -> bool:
    return len(look.company) < len(look.known.party) and bool(_stuck(look))


def _leads(look: Outlook, spoils: list[Errand]) -> Iterator[Errand | None]:
    yield _bane(look)
    if _stuck(look):
        yield _key(look, likely=True)
        yield _retry(look, 1, look.near(1 << look.leader.at, errands.ON_THE_WAY))
    yield errands.nearest(look, [*spoils, *errands.unexplored(look)])
    yield _retry(look, 1)
    yield journeys.untried(look)
    yield from fixtures.leads(look)


def _long_shots(look: Outlook) -> Iterator[Errand | None]:
    known = look.known
    visited = known.trodden | known.occupied
    untrodden = look.region & ~(visited | look.shunned)
    rooms = sum(room for room in look.board.rooms.values() if not room & visited)
    yield _tread(look, untrodden & rooms, say("Nobody has been into that room."))
    yield errands.secret_doors(look)
    yield _question(look, 2)
    yield errands.nearest(look, [errands.hunt(look)])
    yield _treasure(look, errands.unsearched(look, look.board.rooms))
    yield _retry(look, 2)
    yield from fixtures.leads(look, RIDDLE)
    yield _key(look, likely=False)
    yield _tread(look, untrodden, say("Trying every flagstone."))
    yield _retry(look, 3)
    unwatched = look.region & ~look.hazards
    for monster in known.monsters:
        unwatched &= ~sight.lines(known).field(monster.at)
    why = say("Searching whatever has not been searched.")
    if squares := unwatched & ~known.searched_for_doors:
        yield Errand("secrets", squares, why)
    if squares := unwatched & ~known.searched_for_traps:
        yield Errand("traps", squares, why)
    yield _question(look, wariness.MOST_VISITS)
    if "rooms_only" not in known.options:
        yield _treasure(look, errands.unsearched(look, look.board.areas))
    yield _retry(look, MOST_TRIES)


def _treasure(look: Outlook, squares: Mask) -> Errand | None:
    why = say("What the quest needs may be hidden there.")
    return errands.nearest(look, [Errand("treasure", squares & ~_booby_trapped(look), why)])


def _booby_trapped(look: Outlook) -> Mask:
    """Nobody searches a room with a known trap in its furniture, unless it can be disarmed."""
    rooms = sum({look.board.room_at(trap.at) for trap in look.known.traps if trap.is_in_furniture})
    return rooms & ~errands.worth_searching(look)


def _tread(look: Outlook, squares: Mask, why: Text, who: str = "") -> Errand | None:
    return Errand("tread", squares, why, who) if squares & look.region else None


def _stuck(look: Outlook) -> list[Door]:
    """The doors that shut the company off from somewhere."""
    region = look.region
    return [d for d in look.known.doors if d.stuck and d.sides & region and d.sides & ~region]


def _hands(look: Outlook) -> list[Hero]:
    return [hero for hero in look.company if not hero.is_captive and is_able(hero)]


def _oddments(hero: Hero) -> list[str]:
    """What he carries that looks as if it might be a key."""
    return [item.id for item in hero.items if item.origin != "pack" or item.artifact]


def _key(look: Outlook, likely: bool) -> Errand | None:
    for door in _stuck(look):
        for hero in _hands(look):
            means = _oddments(hero) if likely else [hero.id, *(item.id for item in hero.items)]
            if any(each not in door.tried_with for each in means):
                why = say("{Hero} may have what opens that door.", hero=the(hero.who))
                return Errand("retry", door.sides, why, hero.id)
    return None


def _retry(look: Outlook, times: int, within: Mask = -1) -> Errand | None:
    """By whoever has the most that might be a key."""
    for door in _stuck(look):
        if door.sides & within and door.failures < times + RIDDLE * (door.stuck == "shut"):
            bearer = max(_hands(look), key=lambda hero: len(_oddments(hero)), default=look.hero)
            who = bearer.id if _oddments(bearer) else ""
            return Errand("retry", door.sides, say("That door may open now."), who)
    return None


def _bane(look: Outlook) -> Errand | None:
    """A weapon that its bearer cannot use may be the one thing that harms a monster."""
    if any(monster.shrugged for monster in look.known.monsters):
        for hero in _hands(look):
            if gift := _gift(look, hero):
                heir = look.known.hero(gift.to)
                assert heir
                why = say(
                    "{Heir} can use a weapon that {hero} cannot.",
                    heir=the(heir.who),
                    hero=the(hero.who),
                )
                return Errand("hand-over", look.known.edges.beside(1 << heir.at), why, hero.id)
    return None


def _gift(look: Outlook, hero: Hero) -> Give | None:
    for item in hero.items:
        if item.attack and not figures.can_use(hero, item):
            heirs = [other for other in _hands(look) if figures.can_use(other, item)]
            if heirs:
                return Give(max(heirs, key=is_fighter).id, item.id)
    return None


def _question(look: Outlook, times: int) -> Errand | None:
    """Back to where the quest asked something, for another answer."""
    known, leader = look.known, look.leader
    for surprise in known.surprises:
        spot = 1 << surprise.at
        if not surprise.asked or surprise.visits >= times or not spot & look.region & ~look.hazards:
            continue
        if surprise.searching:
            if (errand := _second_search(look, surprise.at)) and times > 2:
                return errand
            continue
        is_doorway = any(door.sides & spot for door in known.doors)
        inside = (is_doorway and look.board.room_at(surprise.at)) or spot
        if inside >> leader.at & 1:
            spot = look.region & ~(inside | look.ways.beside(spot) | known.occupied | look.shunned)
        if errand := _tread(look, spot, say("Another answer may do better."), leader.id):
            return errand
    return None


def _second_search(look: Outlook, at: int) -> Errand | None:
    if "one_search" in look.known.options or not (room := look.board.room_at(at)):
        return None
    for name, area in sight.areas(look.known, at).items():
        for hero in _hands(look) if not area & look.known.monster_squares else ():
            if not searching.has_searched([hero], name, area):
                return Errand(
                    "treasure", room & ~look.hazards, say("Another answer may do."), hero.id
                )
    return None


def awaits_release(look: Outlook) -> bool:
    """He is cut off, but those who are not may yet open a way."""
    known = look.known
    if not known.tricky or _is_weary(known) or look.way_out:
        return False
    others = (hero for hero in known.party if not hero.is_captive and hero not in look.company)
    return any(not goals.is_cut_off(known, hero) for hero in others)


def pursue(look: Outlook, errand: Errand) -> Choice | None:
    hero, why = look.hero, errand.why
    if errand.who not in ("", hero.id):
        doer = look.known.hero(errand.who)
        assert doer
        aside = travel.make_way(look, errand.squares)
        return aside or travel.go(look, 1 << doer.at, why, short=3)
    if errand.kind == "cross":
        return journeys.cross(look, errand)
    if errand.kind == "tread":
        return _step_onto(look, errand) or travel.make_way(look)
    if not errand.squares & look.here:
        return travel.go(look, errand.squares, why) or travel.make_way(look)
    if errand.kind == "retry":
        door = next(door for door in look.known.doors if door.sides == errand.squares)
        is_fresh = errand.who and hero.id not in door.tried_with
        if is_fresh or door.leads_away or not door.failures or door.tried_in < look.known.round:
            return Decision(Open(door.a, door.b), why)
        return None
    action: Action | None = errand.action or SearchTraps()
    if errand.kind == "hand-over":
        action = _gift(look, hero)
    elif errand.kind == "treasure":
        action = SearchTreasure(next(iter(searching.search_areas(look.known, hero))))
    return Decision(action, why) if action and look.allows(action) else None


def _step_onto(look: Outlook, errand: Errand) -> Choice | None:
    """A square that sends heroes away is off the plans' ground, so the last step is added."""
    squares = errand.squares & ~look.here
    if squares & look.ground:
        return travel.go(look, squares, errand.why)
    if not squares:
        aside = travel.make_way(look, look.here)
        is_alone = len(look.company) == 1 and not look.turn.moved
        why = say("Stepping off, to step on again.")
        return travel.step_to(look, ~look.here, why) if is_alone else aside
    brink = look.ways.beside(squares)
    path = () if brink & look.here else travel.way(look, look.hero.at, brink)
    return travel.along(look, (*path, first_in(squares)), errand.why)
