"""What Advanced's screen claims, and positions for the claims that seeded play seldom meets."""

import re
from collections import Counter

from tests.advanced.base import CATALOGUE, ITEMS, TABLES
from tests.advanced.designs.drawn import enter, level
from tests.advanced.packed import board
from tests.advanced.position import QUIET, position, square
from tests.conformance.previews.book import Book
from tests.conformance.previews.trial import Void
from tests.english import english
from undercroft.core.screen.scene import Route
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.orders import marching
from undercroft.games.advanced.orders.kinds import Go, March
from undercroft.games.advanced.rules import models, routes
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.scenario.schema import own_designs
from undercroft.games.advanced.scene import glossary, labels
from undercroft.games.advanced.scene.shapes import centre
from undercroft.games.advanced.vocabulary.ability import Result

CHANCED_TABLES = [table.id for table in TABLES.values() if table.is_chanced]
_USUAL = {"solo-turn": int(QUIET), "counter": int(QUIET), "damage": 1, "pit": 1, "run": 12}
_USUAL |= {"hit": 10, "ward": 1, "mould": 12}


def _usual(purpose, die, stakes):
    if purpose in _USUAL:
        return _USUAL[purpose]
    return 1 if stakes.under else 12 if stakes.needed else None


def _cards(state):
    holders, catalogue = (None, *state.known.party), state.known.catalogue
    worded = (catalogue.abilities, catalogue.statuses, catalogue.traps, catalogue.callings)
    printed = [
        *(
            glossary.item_text(catalogue, item, holder)
            for item in catalogue.items.values()
            for holder in holders
        ),
        *(glossary.spell(catalogue, each) for each in catalogue.spells.values()),
        *(each.text for kind in worded for each in kind.values() if type(each) is not Result),
        *(each.describe(catalogue) for each in catalogue.abilities.values() if each.name),
        *(counter.text for counter in labels.COUNTERS.values()),
        *(text for _, text, _ in glossary.STATS.values()),
    ]
    return set(filter(None, english(printed)))


def _called(who):
    return str(who.noun(CATALOGUE))


BOOK = Book(
    RULESET,
    usual=_usual,
    surprises=(
        *(ev.Met, ev.Laid, ev.Trapped, ev.CounterPlayed, ev.Told, ev.StatusEnded),
        *(ev.SectionLaid, ev.Triggered),
    ),
    passing=do.EndPhase(),
    handfuls=("damage",),
    cards=_cards,
)
claim = BOOK.claim

# These name the deed, or tell of a model as it stands, and promise nothing.
BOOK.unchecked(
    "<name>",
    "|".join(sorted((re.escape(item.name) for item in ITEMS.values()), key=len, reverse=True)),
    r"(Attack|Shoot|Cast|Use|Carry) <name>( with the [a-z -]+| on <name>| \([^)]+\))?",
    r"Throw the [a-z -]+|Disarm the [a-z -]+|(Open|Shut) the (\w+ )?(door|chest|trapdoor)",
    r"Gather, and (open|break through to) the door|To the next junction|Leave for town|Pick up",
    r"Go (up|down) to level \d+|(Run|Walk) (here|this way)|Leap [a-z-]+|Climb (out to the \w+|\w+)",
    r"Lift (alone|with <names>)|Hack at the portcullis|to the \w+|Set down",
    r"Healing [Pp]otion for <name>|Take the way out|Use the lever|Search the \w+ wall",
    r"Move the party here",
    r"Fight the \w+|Take the ruby|Eat a mushroom|Drink from the pool|Step into the circle",
    r"Let the rogue join|Clear the \w+|Rig a crossing|Tie a rope|Take: [^.]+",
    r"Wounds \d+/\d+( · [^·:]+?(?= ·|$))*|\u00d7\d+|\d+ left|Knocked out|In a pit|Has [^.]+",
    r"[\d,]+ gold(, [^.]+|\.?$)|Dead\. Roll up a new Hero for this seat|Without it",
    r"WS \d+, T \d+, \d+ Wounds\. Upkeep \d+ gold a visit|\d+ foes?",
)
# Advice, and rules restated with no figure worked out for this position.
BOOK.unchecked(
    r"Models go in any order|The first opens doors|The Leader rolls for surprise",
    r"It may be trapped|A square to move to, or a Hero to attack|Beside that",
    r"A calling, a weapon and armour for each who has none\. You can buy more afterwards",
    r"Set out (at any time: [^.]+|when you are ready)|The dungeon is as you left it",
    r"Nobody has taken the place of <names>|<names> will fight bare-handed",
    r"Wounds and Fate come back; the map stays|The party goes together",
    r"6 squares a turn, or 3 in combat|Put down the one who is carried",
    r"Cannot act until healed\. A friend can carry this Hero, or give a potion",
    r"A Speed test(, once a turn| to climb out, once a turn)|It is worth 400 gold",
    r"One model a turn|Monsters may be below|Each try kills D12, and costs a Wound on 1-4",
    r"It clears them, but costs 1 to 6 Wounds|He fights well, but traps [^.]+",
    r"D12 and the lifters' Strength must reach 20\. It stays up for this turn",
    r"Each who stands at the bars tries for a 12\. It is then gone for good",
    r"Some hold it up while the rest pass, and then they change places\. It drops behind them",
    r"A portcullis is in the way|You choose how to pass it|In the way: [^.]+",
    r"<name> (cannot come|is left lying|can then never be raised)|With all Wounds and Fate",
    r"<name> will be lost for good unless carried to the stairs",
    r"Sell the [^?]+\? It cannot be bought again",
    r"Two men-at-arms for one sergeant|He leaves, and his fee is not returned",
    r"The solo rules end, for the rest of the quest|The referee plays the next monster",
    r"[\d,]+ gold comes from <names>\. Then choose this again",
)
# These hang on the monsters' play, or on turns and dice beyond the order's end.
BOOK.unchecked(
    r"About \d+ turns? at the bars|All who have yet to play make for the stairs out[^.]+",
    r"Staying out of the monsters' sight for two turns is an escape too",
    r"If no monster sees you this turn, the party escapes, and loses [^.]+",
    r"and found after the fight on 7\+|This quest has a table of its own for what comes of it",
)


def _deed(offer):
    order = offer.command.order
    return order.then if isinstance(order, (Go, March)) else order


def _name(offer):
    order = offer.command.order
    return order.models[0] if isinstance(order, March) else order.model


def _model(offer, run=None):
    return (run or offer).state.known.model(_name(offer))


def _steps(offer, run):
    return [at for e in run.told(ev.Moved) if e.who.id == _name(offer) for at in e.squares[1:]]


def _played(offer):
    """The run, if nothing kept it from its deed. Something that befalls on the way may."""
    run, deed = offer.run, _deed(offer)
    if not run.did(type(deed)) and (run.is_interrupted or run.told(BOOK.surprises)):
        raise Void
    assert run.did(type(deed)), "but it was never done"
    return run


def _before_the_deed(run, coming):
    return coming == _deed(run.offer) and not isinstance(coming, do.Move)


def _tests(run, purpose):
    return run.told(ev.Tested, purpose=purpose)


def _one_blow(run, coming):
    if coming in ("hit", "shoot"):
        return bool(run.rolled(coming))
    is_part = coming in ("damage", "cast", "ward", "flaming-hand") and not run.told(ev.PowerUsed)
    return (
        not is_part
        and bool(run.told((ev.Tested, ev.SpellCast)))
        and run.did(type(_deed(run.offer)))
    )


def _one_test(run, coming):
    return (
        bool(run.did(type(_deed(run.offer))))
        and isinstance(coming, str)
        and bool([e for e in run.told(ev.Tested) if e.purpose not in ("counter", "pit")])
    )


@BOOK.always
def the_drawn_route_is_walked(offer):
    drawn = [each for each in offer.shapes if isinstance(each, Route) and each.id == "route"]
    if not drawn or not isinstance(offer.command.order, (Go, do.Move)) or drawn[0].kind != "now":
        raise Void
    walked = tuple(map(centre, _steps(offer, offer.with_dice(_before_the_deed))))
    if any(text.startswith(("Mould", "Over")) for text in offer.texts):  # these stop a walk
        raise Void
    offer.run.expect(walked == drawn[0].points[1:])


@BOOK.always
def a_march_comes_to_its_end(offer):
    order = offer.command.order
    if not isinstance(order, March) or offer.run.is_interrupted or "In the way" in str(offer.texts):
        raise Void
    run = offer.run
    has_come = run.did(type(order.then)) if order.then else _model(offer, run).at in order.places
    if not has_come and marching.news(run.state.known, order.then) != order.news:
        raise Void
    run.expect(has_come)


@claim(r"<n> squares? of <n>|After a move of <n> squares?")
def a_move_takes_so_many_steps(offer, steps, points, before):
    run = offer.with_dice(_before_the_deed)
    if any(text.startswith(("Mould", "Over")) for text in offer.texts):
        raise Void
    run.expect(len(_steps(offer, run)) == (steps or before))
    assert points in (None, routes.walker(offer.state.known, _model(offer)).points)


@claim(r"About <n> turns, stopping at anything new")
def a_march_takes_about_so_long(offer, turns):
    if offer.run.is_interrupted or offer.run.told(BOOK.surprises) or "way" in str(offer.texts):
        raise Void
    took = offer.run.state.known.turn - offer.state.known.turn
    assert turns - 1 <= took <= turns + 2, f"but it took {took}"


@claim("The others wait meanwhile")
def the_others_wait(offer):
    offer.run.expect({e.who.id for e in offer.run.told(ev.Moved)} <= {*offer.command.order.models})


@claim(
    "The party closes up, and (<name>) opens it(, or another if the way is too crowded)?"
    "|They close up, and the first steps into the junction"
)
def the_first_goes_ahead(offer, name, unless):
    run = _played(offer)
    assert not name or unless or _called(run.told(ev.DoorMoved)[0].who) == name


@claim(r"<n> squares?: <n> and a D12, in place of attacking")
def a_run(offer, steps, points):
    slow, fast = (len(_steps(offer, offer.with_dice(run=face))) for face in (1, 12))
    offer.run.expect(slow <= points and fast <= min(steps, points + 12))
    offer.run.expect(fast == steps or steps > points + 12)


@claim(r"D12 more squares \(none on a 1\), in place of attacking")
def a_roll_to_run(offer):
    for run in offer.ends("run"):
        (rolled,) = run.told(ev.Counted, what="run")
        assert rolled.amount == rolled.face * (rolled.face > 1)


@claim("<%> to get there")
def the_chance_to_arrive(offer, odds):
    offer.odds(odds, lambda run: _steps(offer, run)[-1:] == [offer.command.order.path[-1]], "run")


def _go(offer):
    """What is left of the model's turn after its deed; None if that turn is over."""
    run = _played(offer)
    known, began = run.state.known, offer.decode(run.taken[-1].before).known
    model = known.model(_name(offer))
    is_over = (known.turn, known.phase) != (began.turn, began.phase) or not model or model.go.done
    return None if is_over else model.go


@claim("It ends in an enemy's death zone, which stops the move")
def a_death_zone_stops_a_move(offer):
    go = _go(offer)
    offer.run.expect(not go or go.stopped)


@claim("In place of the attack|In combat it takes the place of the attack")
def no_attack_follows(offer):
    go = _go(offer)
    assert not go or go.acted or not offer.state.known.fight


@claim("It takes (the whole|an exploration) turn")
def it_takes_the_turn(offer, _):
    go = _go(offer)
    assert not go or (go.acted and go.stopped)


@claim("Finish this model's turn|It ends this model's turn")
def a_turn_is_ended(offer):
    assert not _go(offer)


@claim("It ends the Heroes' phase")
def the_phase_is_ended(offer):
    run = _played(offer)
    assert run.state.known.phase != "heroes" or run.told(ev.TurnBegan), "but it goes on"


@claim("All your models finish for this turn")
def all_finish(offer):
    run = offer.run
    assert run.state.known.phase != "heroes" or run.told(ev.TurnBegan)


@claim("The quest ends, and the other side wins")
def giving_up(offer):
    assert offer.run.state.known.outcome.winner != RULESET.side(offer.command.seats[0])


@claim("<name> is lost for good|<name> will be dead")
def a_model_is_lost(offer):
    assert [e for e in offer.run.told(ev.Fell) if e.how != "knocked-out"]


@claim(r"Hits on <n>\+ \(<%>\): (?:Weapon Skill \d+ against \d+|Bow Skill \d+ at range \d+)")
def the_roll_to_hit(offer, needed, odds):
    _played(offer)
    for run in offer.ends("hit shoot", _one_blow):
        (roll,) = _tests(run, "hit") or _tests(run, "shoot")
        assert roll.passed == (roll.face >= needed), f"but a {roll.face} did otherwise"
    offer.odds(odds, lambda run: run.told(ev.Tested, passed=True), "hit shoot", _one_blow)


@claim(r"<n> damage (?:die|dice), each a Wound on <n>\+|D12 Wounds")
def the_damage_dice(offer, count, needed):
    _played(offer)
    run = offer.with_dice(_one_blow, hit=10)
    if not count:
        assert run.rolled("flaming-hand")
        return
    roll = run.rolled("damage")[0]
    assert len(roll.faces) == count
    assert roll.stakes.needed == needed or run.told(ev.Tested, special="critical")


@claim(r"<n> damage (?:die|dice) with it")
def the_dice_of_a_weapon_for_sale(offer, count):
    item, hero = offer.command.order.item, _model(offer, offer.run)
    hero.wielding = item
    assert models.damage_dice(hero) == count


@claim("It never misses")
def a_sure_shot(offer):
    assert not offer.run.rolled("shoot") and offer.run.rolled("damage")


@claim(r"A roll of (11-12|12) wins a free attack as well(?:; (1-2|1) gives one away)?")
def free_attacks(offer, high, low):
    def is_over(run, coming):
        return len(run.rolled("hit")) == 2 or bool(run.told(ev.TurnBegan))

    _played(offer)
    sturdy, faces = offer.changed(_unfailing), {"11-12": (11, 12), "1-2": (1, 2)}
    for face in (1, 2, 11, 12):
        free = [e.who.id for e in sturdy.with_dice(is_over, hit=face).told(ev.Tested, free=True)]
        won = [_name(offer)] * (face in faces.get(high, (high,)))
        lost = [_deed(offer).target] * (face in faces.get(low, (low,)))
        assert free == won + lost, f"but after a {face} they are {free}"


def _unfailing(state):
    """So that a blow fells nobody."""
    for model in (*state.known.party, *state.known.monsters):
        model.wounds += 50 * (model.wounds > 0)


@claim(r"A roll of <n>\+? halves its Toughness")
def a_critical_shot(offer, least):
    for run in offer.ends("shoot", _one_blow):
        assert (_tests(run, "shoot")[0].special == "critical") == (
            run.rolled("shoot")[0].faces[0] >= least
        )


@claim(r"A roll of 1 \(<%>\) hits (<names>) instead")
def a_stray_shot(offer, odds, friends):
    offer.odds(odds, lambda run: run.told(ev.Did, what="stray-shot"), "shoot")
    assert _called(offer.with_dice(shoot=1).told(ev.Did, what="stray-shot")[0].other) in friends


@claim("It is thrown away")
def a_weapon_is_thrown(offer):
    run, weapon = offer.with_dice(_one_blow, shoot=2), _deed(offer).weapon
    assert _model(offer, run).gear.get(weapon, 0) == _model(offer).gear[weapon] - 1


@claim(r"(?:It (?:burns|catches) (<name>) too: |(<name>): )?(?:<%> wound, )?<%> (?:kill|fell)")
def the_chance_to_harm(offer, friend, foe, wound, fell):
    known, name = offer.state.known, _deed(offer).target
    if not name:
        struck = [e.target for e in _played(offer).told(ev.DamageRolled)]
        if len(struck) > 1 or not (
            found := [m for m in known.standing if str(m.noun()) == (friend or foe)]
        ):
            raise Void  # too many throws
        name = struck[0].id if struck else found[0].id
    over = "hit shoot damage cast ward flaming-hand"
    _played(offer)

    def wounds(run):
        return [e for e in run.told(ev.Wounded) if e.who.id == name]

    offer.odds(wound or fell, wounds, over, _one_blow)
    offer.odds(fell, lambda run: any(e.left <= 0 for e in wounds(run)), over, _one_blow)


@claim(r"Uses (?!a charge)([a-z' -]+) \(<n> left\)")
def a_component_is_used(offer, item, left):
    spent = Counter(_model(offer).gear) - Counter(_model(offer, offer.run).gear)
    items, gear = offer.state.known.catalogue.items, _model(offer).gear
    assert (item, left) in [(items[each].name.lower(), gear[each]) for each in spent]


@claim(r"Uses a charge \(<n> left\)")
def a_charge_is_used(offer, left):
    before, after = (
        sum(item.charges for item in _model(offer, run).derived.carried)
        for run in (None, offer.run)
    )
    assert offer.state.known.catalogue.items[_deed(offer).item].charges == left
    assert after == before - 1


@claim(r"The attack is <n> blows, and these odds are for each")
def further_blows(offer, count):
    _played(offer)
    assert len(offer.with_dice(hit=2).told(ev.Tested, purpose="hit", free=False)) == count


@claim(r"(?:It catches )?(<name>)(?: too)?: <%> to breathe it in")
def the_chance_to_breathe_gas(offer, name, odds):
    def fails(run):
        return [e for e in _tests(run, "gas") if e.who.name == name and not e.passed]

    offer.odds(odds, fails, "gas")


@claim(r"It reaches (<names>)")
def whom_a_power_reaches(offer, named):
    run, catalogue = offer.with_dice(test=12), offer.state.known.catalogue
    touched = [e.who for e in run.told((ev.StatusGained, ev.Healed)) if e.who.id != _name(offer)]
    assert {str(who.noun(catalogue, "the")) for who in touched} == set(re.split(", | and ", named))


@claim(r"It catches (<names>) too")
def whom_a_burst_catches(offer, named):
    hurt = offer.with_dice(shoot=11, damage=11).told(ev.Wounded)
    assert {e.who.name for e in hurt if e.who.role == "hero"} == set(re.split(", | and ", named))


@claim("<%> (?:to get out|to disarm|to clear it|a turn)")
def the_chance_of_a_test(offer, odds):
    purposes = "climb disarm leap chasm lift hack"
    _played(offer)

    def passes(run):
        return [e for e in run.told(ev.Tested) if e.purpose in purposes.split()][-1].passed

    def is_over(run, coming):
        return any(e.purpose in purposes.split() for e in run.told(ev.Tested))

    offer.odds(odds, passes, purposes, is_over)


@claim(r"<name> needs <n>\+ on a D12|A 12 destroys it")
def the_number_to_roll(offer, needed):
    run = _played(offer)
    assert (_tests(run, "disarm") or _tests(run, "hack"))[0].needed == (needed or 12)


@claim("Failure sets it off")
def a_failure_springs_it(offer):
    _played(offer)
    run = offer.with_dice(disarm=1)
    assert _tests(run, "disarm")[0].passed or run.told(ev.Trapped, stage="sprung")


@claim("A Speed test, and 2 squares of the move")
def a_leap_costs_two(offer):
    run = _played(offer)
    before = offer.decode(run.did(do.Leap)[0].before).known.model(_name(offer))
    assert not (go := _go(offer)) or go.moved == before.go.moved + 2


@claim(r"(?:Failure is a fall|The way drops into the pit), for a Wound on <n>\+")
def a_fall(offer, needed):
    run = offer.with_dice(leap=12)
    if run.told(ev.Tested, purpose="leap", passed=True):
        raise Void
    run.expect([each.needed for each in _tests(run, "pit")][:1] == [needed])


@claim(
    "Failure kills(?:, unless (<name>) holds the rope with a Strength test"
    "|: nobody here holds a rope)"
)
def a_fall_into_a_chasm(offer, holder):
    run = offer.with_dice(chasm=12, hold_rope=12)
    assert [each.who.name for each in _tests(run, "hold-rope")] == [holder] * bool(holder)
    assert run.told(ev.Fell, how="chasm")


@claim(r"Over <n> squares brings the blocks down")
def the_blocks_fall(offer, most):
    offer.run.expect(_tests(offer.run, "dodge"))


@claim(r"(?:Mould: )?((?:(?:under )?\d+% [^,.%]+, )*(?:under )?\d+% [^,.%]+)\.(?= |$)")
def the_chances_of_a_table(offer, listed):
    def rolls(run):
        return [e for e in run.told(ev.TableRolled) if e.table in CHANCED_TABLES]

    def is_over(run, coming):
        return bool(rolls(run))

    if not rolls(offer.run):
        raise Void
    for part in listed.split(", "):
        odds, _, result = part.partition("% ")

        def comes(run, result=result):
            roll = rolls(run)[0]
            told = TABLES[roll.table].abilities.get(roll.result)
            return ((told and told.text) or roll.result) == result

        offer.odds(odds, comes, " ".join(CHANCED_TABLES), is_over)


@claim(r"<n>\sgold(?![^.]*\w)")
def a_price(offer, price):
    order = offer.command.order
    if not isinstance(order, (do.Buy, do.Sell, do.Train, do.Learn, do.Cure, do.Raise, do.Hire)):
        raise Void
    paid = _model(offer).gold - _model(offer, offer.run).gold
    assert paid == (-price if isinstance(order, do.Sell) else price), f"but it was {paid}"


@claim(r"It sells for <n>: <n> gold (to pay|back)")
def a_swap(offer, fetched, rest, way):
    before, after = (run.state.known.model(offer.command.seats[0]) for run in (offer, offer.run))
    assert offer.run.told(ev.Did, what="sells", amount=fetched)
    assert before.gold - after.gold == (rest if way == "to pay" else -rest)


@claim(r"If there is a secret door in it, it is found")
def a_drawn_secret_door_is_found(offer):
    hidden, wall = offer.state.hidden, _deed(offer).wall
    tile = offer.state.known.dungeon.section(_model(offer).at)
    (site,), (design,) = hidden.script.sites, own_designs(hidden.catalogue)
    doors = [d for d in design.doors if d.kind == "secret" and tile.box.holds(site.square(d.at))]
    found = [way for way in offer.run.state.known.dungeon.exits.values() if way.secret]
    offer.run.expect(bool(found) == any(door.wall == wall for door in doors))


def positions():
    yield enter(level("secret"))
    yield position("H.w.. ..... .E..w")
    yield position("H.w.. .D... E....").equip("H", "spear").hurt("w", 1)
    yield position("H.... .w... .....").equip("H", "halberd")
    yield position("Hw... ..... .....").afflict("w", "stilled")
    sure = next(item.id for item in ITEMS.values() if "never-misses" in item.traits)
    yield position("E..Hw ..... .....").equip("E", sure)
    yield position("E...w ..... .....").equip("E", sure)
    yield position("W.... ..... ....w").equip("W", "wand-of-fireball", "wand-of-lightning-bolt")
    yield position("H................w ..................")
    yield position("HO... ..... ....+")
    yield position("H.D................. ..E.................")
    yield position("H...+ D.... .....")
    yield position("H...+ D.... .....", options=["door_ends_own_turn"])
    yield position("H.... ..... .....", tables={"hidden-treasure": {"2-24": "gold"}})
    yield position("H.... D.... .....").add("trap", (3, 0), trap="spike")
    yield position("H.... ..... .....").add("pool", (2, 1))
    yield position("H.......w").add("trap", (1, 0), trap="blocks")
    for drawing, gear in ("H.. ... ...", ()), ("H.. D.. ...", ("rope",)):
        chasm = tuple(square((1, y)) for y in range(3))
        yield position(drawing).add("chasm", (1, 1), squares=chasm).equip("H", *gear)
    for ward in "amulet-of-warding", "ring-of-wits":
        game = position("H...v ..... .....", master=True).equip("H", ward).end()
        game["v"].spells = ["fireball"]
        yield game
    yield board("H..w ....", "ebb:crustling").equip("H", "ebb:brine-flask", "ebb:overmans-whistle")
    yield board("Hw...w ......", "ebb:pincer", "ebb:urchin", master=True).end()
    yield board("H....w D.....", "ebb:wheezer", master=True).end()
    yield board("E...w ....H", "ebb:dripstone").equip("E", "ebb:squib-arrow").do(do.Activate("E"))
    town = position("<.HD ..EW")
    for hero in town.known.heroes:
        hero.stored = 1200
    yield town.afflict("H", "lost-hand").do(do.TakeStairs("H", "stairs-out"), "6,6")
