"""What Warcry's screen claims, and positions for the claims that seeded play seldom meets."""

from math import dist

from tests.conformance.previews.book import Book
from tests.conformance.previews.trial import Void
from tests.warcry.position import BOW, BRIDGE, DOORWAY, JAMBS, PIT, SWORD, fighter, position
from undercroft.core.screen.scene import Route, Token
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.orders import Steps
from undercroft.games.warcry.rules import measuring, movement, victory
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.scene import doors, names, shapes, sheets
from undercroft.games.warcry.vocabulary.terms import SETS

_HAZARDS = ("impact", "fall", "bridge", "caskets", "door-trap")
_USUAL = {"attack": 2, "harm": 1} | dict.fromkeys(_HAZARDS, 6)


def _cards(state):
    own = (state.content.text(each) for f in state.fighters for each in f.abilities.values())
    affected = (f for f in state.in_play if f.lastings or f.carrying or f.waiting or f.reactions)
    states = (line for each in affected for line in sheets.glance(state, each).lines)
    features = (each.text for each in state.content.features.values())
    return {*map(str, (*own, *states, *features, doors.how_to_open(state)))}


BOOK = Book(
    RULESET,
    usual=lambda purpose, die, stakes: _USUAL.get(purpose),
    handfuls=("attack", "ability"),
    cards=_cards,
)
claim = BOOK.claim

# These tell of a fighter as it stands, and promise nothing.
BOOK.unchecked(
    r'\w+ weapon|Move \d+" · Toughness\s\d+|\d+/\d+ Wounds|Abilities: [^.]+',
    "<name>",
    r'[^.:]+: Range [\d to]+", \d+ Attacks?, Strength \d+, Damage \d+/\d+',
    r'([\d.]+" away|Walled off), (not )?visible|It carries treasure',
    r"Nothing is spent until one acts",
)
# Advice, and rules restated with no figure worked out for this position.
BOOK.unchecked(
    "A carrier is slower, and cannot fly or disengage|The climb counts towards the distance",
    "That is out of reach: this is the nearest|Measures round walls, from base to base",
    "On a bridge, the winner of a roll-off says where it lands|It keeps its actions",
    "The referee makes all your other set-up choices|Your <name> would start here",
    "The side with more singles has the initiative|A (double|triple|quad) pays for: [^.]*",
    r"The one that the enemy is best placed to reach first|[Vv]alue \d+",
    "It takes an action(?=\\.$)",  # of a tool, which plays nothing by itself
)


def _inches(length):
    return str(names.inches(length))


def _actions(offer):
    order = offer.command.order
    return order.actions if isinstance(order, Steps) else (order,)


def _fighter(offer, state=None):
    order = offer.command.order
    name = getattr(order, "fighter", "") or offer.state.actor.id
    return (state or offer.state).fighter(name)


def _at_the_blow(offer):
    """The state, the attacker and the target, just before the attack."""
    _, attack, before = offer.run.did(do.Attack)[0]
    state = offer.decode(before)
    return state, state.actor, state.fighter(attack.target)


def _one_blow(run, coming):
    return bool(run.told(ev.Attacked)) and coming not in ("fall", "take-cover")


def _after_moving(run, coming):
    return isinstance(coming, (do.Attack, do.Pull)) or (
        isinstance(coming, do.Use) and run.told(ev.Moved)
    )


def _target(offer):
    return next(each.target for each in reversed(_actions(offer)) if getattr(each, "target", ""))


def _is_down(run, name):
    return run.state.fighter(name).status == "down"


@BOOK.always
def every_step_is_taken_unless_something_befalls(offer):
    if not isinstance(offer.command.order, Steps):
        raise Void
    for run in offer.run, offer.with_dice(attack=5):
        if not run.told((ev.TakenDown, ev.TreasureMoved)) and not run.told(ev.Rolled, happens=True):
            assert tuple(each.action for each in run.taken) == _actions(offer), "but it stopped"


@BOOK.always
def the_ghost_stands_where_the_fighter_will(offer):
    ghosts = [each for each in offer.shapes if isinstance(each, Token) and each.ghost]
    if not ghosts:
        raise Void
    at = _fighter(offer, offer.run.state).at
    assert dist(ghosts[0].centre, shapes.to_screen(at)) < 0.01, f"but it ends at {at}"
    drawn = [each.label for each in offer.shapes if isinstance(each, Route) and each.label]
    assert drawn == [_inches(each.inches) for each in offer.run.told(ev.Moved)]


@claim(r'([\d.]+") of ([\d.]+")')
def so_many_inches_of_so_many(offer, length, most):
    allowed = 0
    for _, action, before in offer.run.did((do.Move, do.Disengage)):
        state, is_move = offer.decode(before), isinstance(action, do.Move)
        allowed += movement.allowance(state, state.actor) if is_move else movement.DISENGAGE
    assert length == _inches(sum(each.inches for each in offer.run.told(ev.Moved)))
    assert most == _inches(allowed), f"but it may go {allowed}"


@claim(
    r"Takes (both actions|the bonus move and an action|two bonus moves)"
    r"|The door opens\. It takes an action"
)
def what_it_costs_in_actions(offer, which):
    spent = [offer.decode(each.before).activation for each in offer.run.did((do.Move, do.Pull))]
    plain = sum(not each.bonuses for each in spent[-2 if which else -1 :])
    assert plain == {"both actions": 2, "two bonus moves": 0}.get(which, 1), f"but it is {plain}"


@claim("Opens the sealed door")
def a_lever_opens_its_door(offer):
    assert offer.run.told(ev.TerrainChanged, what="door-opened")


@claim("It may activate again later in this round, with 1 action")
def waiting(offer):
    assert offer.run.told(ev.Waited, waiting=True)


@claim('Ends within 1" of ([^.]+)')
def a_move_ends_in_combat(offer, foes):
    state = offer.run.state
    near = [str(each.name) for each in measuring.engaged_with(state, _fighter(offer, state))]
    assert sorted(near) == sorted(foes.replace(" and ", ", ").split(", "))


@claim("Counts towards an objective")
def a_move_contests_an_objective(offer):
    state = offer.run.state
    assert any(victory.counts_for(state, _fighter(offer, state), o.at) for o in state.objectives)


@claim("<name> will be taken down|It ends in the pit, and is taken down at once")
def a_move_into_the_pit(offer):
    assert offer.run.told(ev.TakenDown, cause="pit")


@claim("<name> will lose the battle")
def giving_up(offer):
    assert offer.run.state.outcome.winner not in (None, *offer.command.seats)


@claim("A jump: <%> to take 1 or 3 damage(?:, <%> to be taken down)?(, on each of two moves)?")
def a_jump(offer, hurt, down, twice):
    def first(run, coming):
        return bool(run.rolled("impact"))

    assert len(offer.run.rolled("impact")) == 1 + bool(twice)
    harms = {e.amount for run in offer.ends("impact", first) for e in run.told(ev.Damaged)}
    assert harms <= {1, 3, _fighter(offer).wounds_left}
    offer.odds(
        hurt, lambda run: run.told(ev.Rolled, purpose="impact", happens=True), "impact", first
    )
    offer.odds(down or "0%", lambda run: _is_down(run, _fighter(offer).id), "impact", first)


@claim("Deadly terrain: the climb deals D6 damage(, on each of two moves)?")
def a_deadly_climb(offer, twice):
    assert offer.with_dice(harm=1).told(ev.Damaged, amount=1)


_PERILS = {"A trapped door": "door-trap", "Cursed caskets": "caskets"}


@claim("(A trapped door|Cursed caskets): <%> to take D6 damage(, on each of two moves)?")
def a_peril(offer, peril, odds, twice):
    def first(run, coming):
        return coming == "harm" or (isinstance(coming, do.Move) and run.rolled(_PERILS[peril]))

    def is_sprung(run):
        return run.told(ev.Rolled, purpose=_PERILS[peril], happens=True)

    offer.odds(odds, is_sprung, _PERILS[peril], first)


@claim(
    "(?:A weak bridge: <%> that it collapses, taking down all who are on it"
    "|Stopping on the bridge: <%> that it is weakened)(, on each of two moves)?"
)
def a_bridge(offer, weak, sound, twice):
    def first(run, coming):
        return bool(run.rolled("bridge"))

    what = "bridge-collapsed" if weak else "bridge-weakened"
    if len(offer.run.rolled("bridge")) > 1 + bool(twice):  # one of each sort
        raise Void
    assert len(offer.run.rolled("bridge")) == 1 + bool(twice)
    offer.odds(weak or sound, lambda run: run.told(ev.TerrainChanged, what=what), "bridge", first)


@claim("At the edge: <%> to fall( and be taken down)? each time it is attacked")
def a_move_ends_at_an_edge(offer, odds, is_fatal):
    state = offer.with_dice(_after_moving).state
    assert measuring.is_by_edge(state, _fighter(offer, state))
    assert (odds, bool(is_fatal)) == ("17%", state.terrain.dungeon)


@claim("The enemy may Strike Them Down: <%> to take D6 damage")
def a_parting_blow(offer, odds):
    ((_, question, _, lead),) = offer.run.asked
    offer.answered(lead, question.answers[0]).odds(odds, lambda r: r.told(ev.Damaged), "parting")


@claim(r'(In base contact|[\d.]+" away), visible, (?:(in cover) \(\+1 Toughness\)|no cover)')
def the_range_and_the_cover(offer, gap, cover):
    real = measuring.gap(*_at_the_blow(offer))
    assert real < 0.05 if gap[0] == "I" else gap.startswith(_inches(real))
    assert offer.run.told(ev.Attacked)[0].cover == bool(cover)


@claim(r"[^.:]+: <n> (?:die|dice), hitting on <n>\+ \(Strength \d+ against Toughness \d+\)")
def the_dice_and_their_target(offer, count, needed):
    told = offer.run.told(ev.Attacked)[0]
    assert (len(told.dice), told.hits_on) == (count, needed)


@claim(r"([\d.]+) damage on average")
def the_mean_damage(offer, mean):
    if isinstance(_actions(offer)[-1], do.Attack):
        over = "attack take-cover"
        offer.mean(mean, lambda run: run.told(ev.Attacked)[0].damage, over, _one_blow)
        return
    if not getattr(_actions(offer)[-1], "target", ""):
        raise Void
    sturdy, name = offer.changed(_toughened), _target(offer)
    sturdy.mean(mean, lambda run: _lost(sturdy, run, name), "ability")


def _toughened(state):
    """So that no harm is lost on one who has fallen."""
    for each in state.fighters:
        each.damage -= 1000


def _lost(offer, run, name):
    return run.state.fighter(name).damage - offer.state.fighter(name).damage


@claim(r"it has <n> Wounds? left")
def the_wounds_left(offer, left):
    assert _at_the_blow(offer)[2].wounds_left == left


@claim("<%> take-down|One attack cannot take it down")
def the_chance_of_a_take_down(offer, odds):
    name = _target(offer)
    if offer.lead and offer.lead[-1] == "counter":
        name = _fighter(offer).id
    over = "attack take-cover fall ability push resist"
    offer.odds(odds or "0%", lambda run: _is_down(run, name), over, _one_blow)


@claim("It is at an edge: <%> that it falls, hit or miss")
def the_chance_of_a_fall(offer, odds):
    sturdy = offer.changed(_toughened)
    sturdy.odds(odds, lambda run: run.told(ev.TakenDown, cause="fall"), "fall", _one_blow)


@claim(r"It may Counter, for ([\d.]+) damage on average|([\d.]+) damage back on average")
def the_mean_of_a_counter(offer, foreseen, offered):
    if foreseen:
        offer = offer.answered(offer.run.asked[-1][3], "counter")
    sturdy, name = offer.changed(_toughened), _fighter(offer).id
    sturdy.mean(foreseen or offered, lambda run: _lost(sturdy, run, name), "attack", _one_blow)


@claim("<%> to open")
def the_chance_to_breach(offer, odds):
    offer.odds(odds, lambda run: run.told(ev.TerrainChanged, what="door-opened"), "breach")


@claim(r"<n> damage")
def fixed_damage(offer, amount):
    assert offer.changed(_toughened).run.told(ev.Damaged, amount=amount)


@claim(r"[Hh]eals up to <n>")
def healing(offer, most):
    for each in offer.run.told(ev.Healed):
        assert each.amount == min(most, offer.state.fighter(each.who).damage)


@claim(r"Spends the (\w+) <n>")
def the_dice_that_are_spent(offer, size, face):
    (used,) = offer.run.told(ev.AbilityUsed)
    assert (str(SETS[used.size]), used.value) == (size, face)


@claim("You lose a single")
def a_single_is_lost(offer):
    before, after = (
        each.state.sides[offer.command.seats[0]].singles for each in (offer, offer.run)
    )
    assert after == before - 1


@claim("It costs <name> (its last action|one action) this round")
def a_reaction_costs_an_action(offer, which):
    if offer.run.state.round != offer.state.round:
        raise Void
    assert offer.run.state.fighter(offer.lead[-1]).is_ready == (which == "one action")


def positions():
    def acting(at=(13, 10), **more):
        more = {"a": at, "x": (29, 21)} | more
        return position(**more).activate("a")

    bonus = {"do": "bonus", "action": "move", "inches": 3}
    dash = {"name": "Dash", "cost": "double", "text": "It dashes.", "effects": [bonus]}
    yield acting(pits=[PIT], a=fighter((14, 10), wounds=3))
    yield acting(pits=[(14, 0, 15, 22), (18, 0, 19.5, 22)], a=(12.5, 10))
    yield acting(pits=[PIT], bridges=[BRIDGE])
    yield acting(pits=[PIT], weak=[BRIDGE], x=(20.5, 10))
    yield acting(pits=[PIT], a=(14, 6), x=(15.3, 7), dice="3 3 3 5 5 5 5")
    yield acting(x=fighter((14.5, 10), wounds=4), dice="4 4", a=fighter((13, 10), damage=7))
    yield acting(x=(14.5, 10), options=("before_2025",), b=(3, 3), dice="2 2 2")
    yield acting(
        a=fighter((13, 10), weapons=(SWORD, BOW)), x=(22, 10), features=[("pillar", (20, 10))]
    )
    yield acting(features=[("caskets", (17, 12))], objectives=[(20, 10)], treasure=[(15.5, 10)])
    yield acting((8, 4), walls=JAMBS, doors=[DOORWAY], twist="trapped-doors")
    yield acting((8, 4), walls=JAMBS, features=[("collapsed-doorway", (10, 3, 12, 5))])
    lever = [("lever", (9.75, 5.5))]
    yield acting((8, 4), walls=JAMBS, sealed=[DOORWAY], features=lever, dice="3 3")
    yield acting((9.3, 4.3), walls=JAMBS, sealed=[DOORWAY], features=lever, dice="3 3")
    yield acting(dice="2 2", abilities={"dash": dash}).use("a", "dash", 2)
    yield acting(dice="2 2").use("a", "rush", 2)
    yield acting(a=fighter((13, 10), damage=7), dice="4 4 4")
    bolt = {
        "name": "Bolt",
        "cost": "double",
        "target": {"side": "foe", "within": 9},
        "text": "It burns.",
    }
    fixed, rolled = {"do": "damage", "amount": 2}, {"do": "damage", "amount": 2, "dice": 3}
    own = {"bolt": bolt | {"effects": [fixed]}, "hail": bolt | {"effects": [rolled]}}
    yield acting(x=fighter((20, 10), wounds=4), dice="2 2", abilities=own)
