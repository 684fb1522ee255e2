"""What HeroQuest's screen claims, and positions for the claims that seeded play seldom meets."""

from itertools import takewhile

from tests.conformance.previews.book import Book
from tests.conformance.previews.trial import Void
from tests.heroquest import skilled
from tests.heroquest.floor import laying
from tests.heroquest.position import BASE, begin, caster, door, position, quest
from tests.heroquest.rules import test_shops as shops
from undercroft.core.screen.scene import Route
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.dice import SKULL, WHITE_SHIELD
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.orders.kinds import Go, March
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.scene.shapes import centre
from undercroft.games.heroquest.scene.sheets import hireling_text
from undercroft.games.heroquest.state import MASTER

_USUAL = {"move": 6, "against": 6, "jump": WHITE_SHIELD, "disarm": WHITE_SHIELD, "attack": SKULL}
_USUAL |= {"smash": SKULL}


def _cards(state):
    carried = [item for hero in state.known.heroes for item in hero.items]
    content = state.known.catalogue
    sections = (content.spells, content.chaos_spells, content.items, content.heroes)
    sections += (content.statuses, content.abilities)
    sections += (content.terrain, content.traps, content.doors, content.furniture)
    cards = [*carried, *(each for section in sections for each in section.values())]
    texts = {str(content.text(card)) for card in cards} | {card.text for card in cards}
    texts |= {str(hireling_text(content, kind)) for kind in content.hirelings.values()}
    goals = (str(goal.text).rstrip(".") for goal in state.known.goals)
    return {*texts, *goals}


BOOK = Book(
    RULESET,
    usual=lambda purpose, die, stakes: _USUAL.get(purpose),
    surprises=(
        ev.Revealed, ev.Told, ev.Teleported, ev.Appeared, ev.TerrainChanged, ev.GoalChanged,
        ev.Unharmed, ev.DoorStuck, ev.Chose, ev.Tested, ev.Joined, ev.PushedAside,
        ev.Halted, ev.TerrainMoved, ev.Battered,
    ),
    passing=do.EndTurn(),
    cards=_cards,
)  # fmt: skip
claim = BOOK.claim

# These name the deed, or tell of the board as it stands, and promise nothing.
BOOK.unchecked(
    "Bare hands|(Pit|Spear|Falling block|Furniture) trap",
    "<name>",
    r"(Attack|Shoot|Free|Throw) <name>|Open the door|Try the door again|Take the party to [^.]+",
    r"Disarm the [a-z ]+|Take [^.]+|Leave the dungeon",
    r"Body \d+(/\d+)?|(Attack|Defend|Mind|Move) \d+|Has one already",
    *map(str, names.STUCK.values()),
)
# Why something else cannot be done.
BOOK.unchecked(
    "(Another )?<name> is in the way|No free square beside <name> can be reached",
    "[^.]+: out of reach this turn|<names> cannot get there",
    "Only <names>, or a hero with a Tool Kit, may disarm",
)
# Advice, and rules restated with no figure worked out for this position.
BOOK.unchecked(
    "To jump it, choose a square beyond|The way there is through this door",
    "Once free, a captive plays after you, and can be attacked",
    "For one who is cut off from the way out|Monsters that have not played stay as they are",
    "Whoever is not paid leaves",
    "Buy, then set out|Unspent gold is kept|The living keep what they carry",
    "It costs nothing, and keeps the party moving|It works once, and a heavier blow may come",
    "No walk leads there, but this may|The way lies over [^.]+|It is not safe to stay in [^.]+",
    "The [a-z ]+ may come there next round|It sent a hero elsewhere|Jumps the [a-z ]+(?=\\.)",
    "Already done here, though some traps take more than one look",
    "Walks into the [a-z ]+, which he cannot jump|Set off for [^.]+|(Try|Use|Break) the [a-z ]+",
    "It is cast from the square you choose|Nobody has picked up [^.]+",
    r"\d+ monsters? could still attack|The last to move, <name>, gives up its action",
    r"\d+ squares? to move|It can attack [^.]+",  # of a tool, which plays nothing by itself
)
# What is hidden decides these, so no one game can show them false.
BOOK.unchecked(
    "Finds what is hidden here, or else draws a card|The furniture has not been searched for traps",
    "That square is unseen, and may be rock|<name> dies if the move ends in rock",
    "Crosses rock or unseen squares|To be stopped in rock is death|No effect last time",
    "(If it (wounds|works): )?Nobody knows what <name> has to steal",
)


def _deed(offer):
    order = offer.command.order
    return order.then if isinstance(order, (Go, March)) else order


def _doer(offer, run=None):
    """As he was, or as he is after that run."""
    order, known = offer.command.order, (run or offer).state.known
    name = getattr(order, "figure", "") or getattr(order, "leader", "")
    name = name or offer.state.known.turn.figure or offer.command.seats[0]
    return known.hero(name) or known.monster(name)


def _walked(offer, run):
    """By moving, and so without the step of a disarming, or the dodge from a falling block."""
    events = run.told((ev.Moved, ev.TrapSprung))
    moves = takewhile(lambda each: isinstance(each, ev.Moved), events)
    moves = [each for each in moves if each.figure.id == _doer(offer).id]
    is_onto = bool(run.told(ev.DisarmRolled)) and run.told(ev.DisarmRolled)[0].kind != "furniture"
    return sum(len(each.squares) - 1 for each in moves) - is_onto


def _known(run):
    """The run, unless a trap that nobody had found has stopped it."""
    found = {trap.at for trap in run.offer.state.known.traps}
    if run.told(ev.TrapSprung) and any(t.at not in found for t in _sprung(run)):
        raise Void
    return run


def _sprung(run):
    return [trap for trap in run.offer.state.hidden.traps if trap not in run.state.hidden.traps]


def _this_turn(run, coming):
    return isinstance(coming, do.EndTurn)


def _is_done(offer, run):
    deed, order = _deed(offer), offer.command.order
    if deed and not isinstance(deed, do.Move):
        return deed in [each.action for each in run.taken]
    return _doer(offer, run).at == (deed.to if deed else order.path[-1])


def _may_move(offer, run):
    known, game, hero = run.state.known, RULESET.game, _doer(offer)
    began = offer.state.known
    if (known.round, known.playing) != (began.round, began.playing) or known.outcome:
        return False
    actions = game.actions(game.view(run.state, hero.seat), hero.seat)
    return any(isinstance(action, (do.RollMove, do.Move)) for action in actions)


@BOOK.always
def the_drawn_route_is_walked(offer):
    routes = {each.id: each for each in offer.shapes if isinstance(each, Route)}
    if isinstance(offer.command.order, March) or "route:now" not in routes:
        raise Void
    run, drawn = _known(offer.with_dice(_this_turn)), routes["route:now"].points[1:]
    moves = [each for each in run.told(ev.Moved) if each.figure.id == _doer(offer).id]
    run.expect(
        tuple(centre(offer.state.known.board, at) for e in moves for at in e.squares[1:])[
            : len(drawn)
        ]
        == drawn
    )


@BOOK.always
def no_turn_is_ended_while_the_errand_could_be_done(offer):
    order = offer.command.order
    if not isinstance(order, (Go, March)) or not order.then:
        raise Void
    if isinstance(order, March) and isinstance(order.then, do.Open):  # he wants a whole turn
        raise Void
    for seat, _, before in offer.run.did(do.EndTurn):
        view = RULESET.game.view(offer.decode(before), seat)
        hero, place = view.known.hero_playing, (getattr(order, "places", 0) or order.path)[-1]
        has_come = hero and (hero.id, hero.at) == (_doer(offer).id, place)
        assert not has_come or RULESET.game.refusal(view, seat, order.then), "but he waited"


@claim(r"Move <n> of (?:your|its) <n> squares?")
def a_move_takes_so_many_steps(offer, steps, points):
    known, run = offer.state.known, _known(offer.with_dice(_this_turn))
    assert known.waiting.get(_doer(offer).id, known.turn.points) == points
    run.expect(
        _walked(offer, run) == steps
        or "going" in str(offer.texts)
        or "uses up the move" in str(offer.texts)
    )


@claim(r"<n> squares?: (\d+|none) now, <n> later")
def a_long_move_is_split(offer, steps, now, later):
    run = _known(offer.with_dice(_this_turn))
    run.expect(_walked(offer, run) == steps - later == (0 if now == "none" else now))


@claim(r"Roll, and move <n> squares?(: more than one turn)?")
def a_roll_and_a_move(offer, steps, is_far):
    run = _known(offer.with_dice(_this_turn))
    if isinstance(offer.command.order, do.Move):
        raise Void
    assert run.told(ev.MovementRolled)
    run.expect(_walked(offer, run) <= steps if is_far else _walked(offer, run) == steps)
    assert not is_far or not _is_done(offer, run)


@claim("<%> to get there")
def the_chance_to_arrive(offer, odds):
    _known(offer.run)
    if "Steps on the" in str(offer.texts):  # which says what may stop him
        raise Void
    is_put_off = "The turn ends first" in str(offer.texts)

    def arrives(run):
        return _doer(offer, run).at == _end(offer) if is_put_off else _is_done(offer, run)

    offer.odds(odds, arrives, "move", _this_turn)


@claim("(?:If short, ends|Ends) the turn and walks on in the next")
def a_far_walk_goes_on(offer):
    run = _known(offer.with_dice(move=2))
    run.expect(_is_done(offer, run))


@claim("Stop where the movement runs out")
def a_near_walk_ends_no_turn(offer):
    assert not offer.with_dice(move=1).did(do.EndTurn)


@claim("The turn ends first, and it is done in the next")
def a_deed_is_put_off(offer):
    run = _known(offer.run)
    run.expect(run.did(do.EndTurn) and _is_done(offer, run))


@claim("[^.]+ will wait meanwhile|The others wait")
def the_others_wait(offer):
    run = offer.with_dice(move=2)
    assert {e.figure.id for e in run.told(ev.Moved) if e.figure.is_hero} <= {_doer(offer).id}


@claim("The roll uses up: ([^.]+)")
def a_roll_uses_a_spell_up(offer, name):
    before, after = (_doer(offer, run).loadout.statuses for run in (None, offer.run))
    assert name in [BASE.statuses[each].name for each in before if each not in after]


@claim(r"Gives up <n> squares? of movement")
def movement_is_given_up(offer, points):
    run = _known(offer.run)
    run.expect([each.points for each in run.told(ev.MovementLost)] == [points])


@claim("Any movement left is lost|Cancels this turn's movement|The step onto it ends the move")
def no_move_follows(offer):
    run = _known(offer.run)
    run.expect(_is_done(offer, run) and not _may_move(offer, run))


@claim("You may still move afterwards(, unless a trap or a hazard ends the turn)?")
def a_move_may_follow(offer, unless):
    for run in offer.ends("disarm treasure"):
        is_excused = unless and run.told((ev.TrapSprung, ev.Wounded, ev.Spared))
        run.expect(is_excused or _may_move(offer, run))


@claim(r"save <n> squares?")
def a_shortcut_saves_steps(offer, saved):
    hero, order = _doer(offer), offer.command.order
    floor = offer.state.known.open_floor & ~offer.state.known.trap_squares
    rings = list(offer.state.known.edges.rings(1 << hero.at, floor))
    round_about = next((n for n, ring in enumerate(rings) if ring >> order.path[-1] & 1), None)
    if round_about is None:
        raise Void
    assert len(order.path) - 1 + saved >= round_about


@claim("Jumps the [a-z ]+: <%> to clear it|It takes .+? over a trap, at <%> to clear")
def the_chance_to_jump(offer, alone, together):
    def is_over(run, coming):
        return bool(run.told(ev.JumpRolled))

    if not (jumps := offer.run.told(ev.JumpRolled)):
        raise Void
    over = "jump" if jumps[0].face else "chance"
    is_mixed = together and len({each.kind for each in jumps}) > 1  # the worst odds are given
    if is_mixed or (over == "chance" and offer.run.told(ev.TerrainMet)):  # it rolls the same die
        raise Void
    offer.odds(alone or together, lambda run: run.told(ev.JumpRolled)[0].cleared, over, is_over)


@claim("<name> will fall in|This springs the [a-z ]+")
def a_trap_is_walked_into(offer):
    if not (run := offer.run).did(do.Move) or run.did(do.Move)[-1].action.to != _end(offer):
        raise Void
    run.expect(run.told(ev.TrapSprung))


def _end(offer):
    order = offer.command.order
    return order.path[-1] if isinstance(order, Go) else order.to


@claim("The trap that was found in the furniture will spring")
def a_search_springs_a_trap(offer):
    offer.run.expect(offer.run.told(ev.TrapSprung, kind="furniture"))


@claim("<%> disarm")
def the_chance_to_disarm(offer, odds):
    _known(offer.run).expect(offer.run.told(ev.DisarmRolled, hero=_doer(offer).who))
    offer.odds(odds, lambda run: run.told(ev.DisarmRolled, success=True), "disarm against chance")


@claim("To fail is to spring it")
def a_failure_springs_it(offer):
    for run in offer.ends("disarm"):
        assert not run.told(ev.DisarmRolled, success=False) or run.told(ev.TrapSprung)


@claim(r"<n> of <n> are trouble")
def so_many_cards_are_trouble(offer, bad, cards):
    if not offer.run.rolled("treasure"):
        raise Void
    troubles = (ev.MindLost, ev.Wounded, ev.Appeared, ev.NoRoom)
    chance = sum(run.chance for run in offer.ends("treasure") if run.told(troubles))
    assert abs(chance - bad / cards) < 1e-9, f"but it is {chance}"


@claim("Finds any that are in this room or corridor|(Already done here: there is no more to find)")
def a_search_finds_all(offer, is_done):
    (area,) = [each for each in offer.shapes if each.id == "area"] or [None]
    (found,) = offer.run.told(ev.Searched)
    assert not is_done or not (found.traps or found.doors)
    if area and found.sought == "traps":
        left = {centre(offer.state.known.board, it.at) for it in offer.run.state.hidden.traps}
        assert left.isdisjoint((x + 0.5, y + 0.5) for x, y in area.cells)


@claim(r"<n> (?:die|dice)(?: against <n>)?")
def the_dice_that_are_rolled(offer, count, defence):
    run = _known(offer.run)
    thrown = run.rolled("move") if defence is None else run.rolled("attack") or run.rolled("smash")
    run.expect(thrown and len(thrown[0].faces) == count)
    if defence is not None:
        assert (
            sum(len(each.faces) for each in (run.rolled("defend") or run.rolled("withstand"))[:1])
            == defence
        )


def _wounds(offer, run, name):
    target = _deed(offer).target
    return [
        e for e in run.told((ev.Wounded, ev.Died)) if name == e.figure.name or target == e.figure.id
    ]


@claim("(?:(<name>): )?(?:<%> wound(?:, <%> kill)?|<%> kill)")
def the_chance_to_harm(offer, name, wound, kill, only_kill):
    known = offer.state.known
    if not _deed(offer).target and [f.name for f in known.figures].count(name) != 1:
        raise Void
    _known(offer.run).expect(_is_done(offer, offer.run))
    over, kill = "attack defend save", kill or only_kill or "0%"
    if not _deed(offer).target and len(offer.run.rolled("save")) > 2:  # too many throws
        raise Void
    offer.odds(wound or kill, lambda run: _wounds(offer, run, name), over)
    offer.odds(
        kill, lambda run: any(not getattr(e, "left", 0) for e in _wounds(offer, run, name)), over
    )


@claim("(?:(<name>): )?<%> holds")
def the_chance_to_hold(offer, name, odds):
    def rolls(run):
        target = _deed(offer).target
        return [
            e for e in run.told(ev.BreakRolled) if name == e.figure.name or target == e.figure.id
        ]

    def is_over(run, coming):
        return bool(run.told(ev.BreakRolled))

    if offer.run.told(ev.BreakRolled)[:1] != rolls(offer.run)[:1]:  # another rolls first
        raise Void
    offer.odds(odds, lambda run: not any(e.freed for e in rolls(run)), "break", is_over)


def _aimed_at(offer, name):
    figures = offer.state.known.figures
    meant = [f for f in figures if (f.name == name if name else f.id == _deed(offer).target)]
    if len(meant) > 1:
        raise Void
    return meant[0] if meant else _doer(offer)


@claim("(?:(<name>): )?<%> to work")
def the_chance_to_work(offer, name, odds):
    target = _aimed_at(offer, name)
    changes = (ev.StatusGained, ev.MindLost, ev.Wounded, ev.Healed, ev.Shoved)
    if len(_known(offer.run).rolled("against")) > 3:  # too many throws
        raise Void

    def is_over(run, coming):
        return isinstance(coming, do.EndTurn) or bool(run.told((ev.RoundBegan, ev.TurnBegan)))

    offer.odds(odds, lambda run: run.told(changes, figure=target.who), "against chance", is_over)


@claim("(?:(<name>): )?(?:Shocks|Costs <n> Mind)")
def mind_is_lost(offer, name, points):
    lost = _known(offer.run).told(ev.MindLost, figure=_aimed_at(offer, name).who)
    offer.run.expect(lost and (lost[0].lost == points if points else not lost[0].left))


@claim("It is cast from <name>")
def a_scroll_is_spent(offer):
    offer.run.expect(_doer(offer, _known(offer.run)).held != _doer(offer).held)


@claim(r"Without a wage, .+? will leave for good")
def the_unpaid_leave(offer):
    assert offer.run.told(ev.Quit)


@claim(r"\+<n> Body")
def so_much_is_healed(offer, gained):
    offer.run.expect(_known(offer.run).told(ev.Healed, gained=gained))


@claim("It strikes [^.]+ too")
def a_spell_strikes_its_own_side(offer):
    assert any(not e.figure.is_hero for e in offer.with_dice(save=1).told(ev.Wounded))


@claim("<name> is lost, hit or miss|It is then gone")
def an_item_is_spent(offer):
    assert len(_doer(offer, offer.run).items) == len(_doer(offer).items) - 1


@claim("No shield until your next turn")
def a_shield_is_put_aside(offer):
    _known(offer.run).expect(_doer(offer, offer.run).shield_barred)


@claim(r"<n> gold")
def a_price(offer, price):
    order = offer.command.order
    if not getattr(order, "item", "") or isinstance(order, do.Give):
        raise Void
    before, after = (sum(h.gold for h in each.state.known.heroes) for each in (offer, offer.run))
    assert offer.run.told((ev.Bought, ev.Hired)) and before - after == price


@claim(r"<n> Pearls?")
def a_price_in_another_currency(offer, price):
    before, after = (
        sum(ref.id == shops.PEARL for hero in each.state.known.heroes for ref in hero.held)
        for each in (offer, offer.run)
    )
    assert offer.run.told(ev.Bought) and before - after == price


@claim(r"<n> left")
def a_stock(offer, count):
    left = {ware.item: ware.stock for ware in offer.run.state.known.shop.wares}
    assert left.get(offer.command.order.item, 0) == count - 1


@claim("Who pays: ([^.]+)")
def who_pays(offer, shares):
    pairs = zip(offer.state.known.heroes, offer.run.state.known.heroes, strict=True)
    assert {f"{a.name} {a.gold - b.gold}" for a, b in pairs if a.gold != b.gold} == {
        *shares.split(", ")
    }


@claim("(Attack|Defend) rises from <n> to <n>|No more dice than now")
def what_a_purchase_gains(offer, stat, now, then):
    def dice(known):
        hero = known.hero(getattr(offer.command.order, "to", "") or offer.command.seats[0])
        attack = max(figures.attack_dice(known, hero, each) for each in figures.weapons(hero))
        return {"Attack": attack, "Defend": figures.defend_dice(known, hero)}

    before, after = dice(offer.state.known), dice(offer.run.state.known)
    assert after == before | ({stat: then} if stat else {}) and before.get(stat) == now


@claim("Earth to the Elf; Air, Fire and Water to the Wizard")
def the_suggested_spells(offer):
    assert all(e.group in BASE.heroes[e.hero.id].groups for e in offer.run.told(ev.Drafted))


@claim("Turn by turn, until they arrive or anything of note is seen")
def the_party_arrives(offer):
    order, run = offer.command.order, _known(offer.run)
    heroes = [run.state.known.hero(name) for name in order.figures]
    if order.leave:
        run.expect(all(hero.status != "in" for hero in heroes))
    else:
        run.expect(sum(h.at in order.places for h in heroes) == min(len(heroes), len(order.places)))


@claim("Once all have come, (<name>) opens it, with a whole turn in hand")
def the_party_gathers_at_a_door(offer, name):
    run = _known(offer.run)
    run.expect(run.did(do.Open))
    known = offer.decode(run.did(do.Open)[0].before).known
    assert str(the(known.hero_playing.who)) == name and not (known.turn.rolled or known.turn.acted)


@claim("Walk to [^.,]+ and leave(, which ends the quest)?")
def the_way_home(offer, ends):
    run = _known(offer.run)
    run.expect(run.told(ev.Left) and bool(run.state.known.outcome) == bool(ends))


@claim("Whoever leaves is out of the quest for good|<name> will be out of the quest")
def a_hero_is_out(offer):
    before, after = (len(each.state.known.party) for each in (offer, _known(offer.run)))
    offer.run.expect(after < before)


@claim(r"The goal is not met \([^)]*\), (?:(so to leave is to lose the quest)|and whoever [^.]+)")
def leaving_early(offer, is_lost):
    run = _known(offer.run)
    run.expect(run.told(ev.Left))
    if not any(hero.is_captive for hero in run.state.known.party):
        assert bool(is_lost) == bool(run.told(ev.Ended, winner=MASTER))


@claim("The quest ends at once, (?:as a defeat|and the (heroes) win)|It counts as a defeat")
def giving_up(offer, winner):
    assert offer.run.state.known.outcome.winner == (winner or MASTER)


@claim(
    "<name> will die, and lose everything carried"
    "|<name> is inside the rock, and will be lost for good"
)
def a_hero_is_lost(offer):
    hero = _doer(offer, offer.run)
    assert (hero.status, hero.items) == ("dead", ())


@claim(r"That is solid rock\. <name> dies if the move ends there")
def a_move_into_rock(offer):
    run = offer.run
    if (hero := _doer(offer, run)).at != _end(offer):
        raise Void
    if hero.status == "in":
        RULESET.game.apply(run.state, hero.seat, do.EndTurn(), run)
    assert run.told(ev.Died, cause="rock")


@claim(r"Everyone crosses, and the turn ends\. This board waits as it is")
def the_party_crosses(offer):
    run = _known(offer.run)
    run.expect(run.told(ev.Crossed))
    assert isinstance(run.events[-1], (ev.TurnBegan, ev.Glimpsed, ev.Revealed, ev.Ended))


@claim("Slides on <n> squares?|Slides on, out of sight")
def a_slide_goes_so_far(offer, steps):
    run = _at_the_end(offer)
    slid = sum(len(e.squares) - 1 for e in run.told(ev.Slid, figure=_doer(offer).who))
    run.expect(slid and steps in (None, slid))


def _at_the_end(offer):
    """The run, if he got to the end of his walk."""
    run = _known(offer.with_dice(move=6, chance=6))
    if not run.did(do.Move) or run.did(do.Move)[-1].action.to != _end(offer):
        raise Void
    return run


@claim(
    "Nobody knows yet where the [a-z ]+ leads|The [a-z ]+ leads (?:somewhere by a roll"
    "|(to the place that is marked|to a marked place, by a roll))"
)
def a_square_leads_elsewhere(offer, is_known):
    run = _at_the_end(offer)
    run.expect(led := run.told(ev.Led))
    marked = [cell for each in offer.shapes if each.id == "exits" for cell in each.cells]
    if (
        is_known
        and marked
        and not offer.state.known.occupied & offer.state.known.board.mask(*marked)
    ):
        assert offer.state.known.board.grid.xy(led[0].to) in marked


@claim("Steps on the [a-z ]+?(?: <n> times)?(?=\\.)")
def terrain_is_stepped_on(offer, times):
    run = _at_the_end(offer)
    run.expect(len(run.told(ev.TerrainMet, figure=_doer(offer).who, how="step")) >= (times or 1))


@claim("Slow going: it takes <n> squares of movement|A square on the way uses up the move")
def slow_going(offer, cost):
    turn = offer.state.known.turn
    if not turn.rolled or _deed(offer) or offer.state.known.playing == MASTER:
        raise Void
    run = offer.with_dice(_this_turn, chance=6)
    if not _is_done(offer, _known(run)):
        raise Void
    assert run.state.known.turn.points == max(0, turn.points - (cost or turn.points))


@claim("<%> to shift it")
def the_chance_to_force_a_door(offer, odds):
    _known(offer.run).expect(_is_done(offer, offer.run))
    offer.odds(odds, lambda run: run.told(ev.DoorOpened), "force chance", _has_tried)


def _has_tried(run, coming):
    return bool(run.told((ev.DoorTried, ev.DoorOpened, ev.PieceStruck)))


@claim("<%> crack(?:, <%> break)?|<%> break")
def the_chance_to_break_a_piece(offer, crack, breaks, only_breaks):
    _known(offer.run).expect(offer.run.told(ev.PieceStruck))
    over, breaks = "smash withstand", breaks or only_breaks or "0%"
    offer.odds(crack or breaks, lambda run: run.told(ev.PieceStruck)[0].damage, over, _has_tried)
    offer.odds(breaks, lambda run: run.told(ev.PieceStruck, left=0), over, _has_tried)


def _exerted(offer, proviso, name, event, key):
    """What was told of that figure, unless it hung on something that did not happen."""
    run = _known(offer.run)
    meant = [
        each.who for each in offer.state.known.figures if str(the(each.who)).lower() == name.lower()
    ]
    found = run.told(event, **{key: meant[0]})
    if meant[1:] or (not found and (proviso or run.told(ev.Died, figure=meant[0]))):
        raise Void
    return found


@claim(
    "(If it (?:wounds|works): )?(<name>) (?:will not be moved|is (pushed|pulled) <n> squares?"
    r"(\. That is onto the [a-z ]+)?)"
)
def a_shove_goes_so_far(offer, proviso, name, how, steps, onto):
    moves = [e for e in _exerted(offer, proviso, name, ev.Shoved, "figure") if e.squares[1:]]
    offer.run.expect([len(each.squares) - 1 for each in moves[:1]] == ([steps] if how else []))
    assert not onto or offer.run.told((ev.TrapSprung, ev.TerrainMet, ev.Slid, ev.Led))
    if how and (drawn := [each.points for each in offer.shapes if each.id.startswith("shove:")]):
        assert tuple(centre(offer.state.known.board, at) for at in moves[0].squares) in drawn


@claim(
    "(If it (?:wounds|works): )?(<name>) (?:has nothing that it could steal"
    "|is robbed of (?:(at least )?<n> gold|([^.]+)))"
)
def a_theft_takes_so_much(offer, proviso, name, is_least, gold, item):
    thefts = _exerted(offer, proviso, name, ev.Stole, "victim")
    offer.run.expect(bool(thefts) == bool(gold or item))
    if gold:
        assert thefts[0].gold >= gold if is_least else thefts[0].gold == gold
    if item:
        assert offer.state.known.catalogue.item(thefts[0].items[0]).name in item


def _with_powers():
    foe, push = 'target = { side = "foe", within = "sight" }\n', '{ do = "push", squares = 3 }'
    yield skilled.with_skill("Bo..#", f'{foe}effects = [{{ do = "attack", dice = 1 }}, {push}]')
    yield skilled.with_skill("B..o#", foe + 'effects = [{ do = "pull", squares = 3 }]')
    shoves = f'when = "wounds"\neffects = [{push}]'
    yield skilled.with_beast("XB.p.#", shoves, found=True, turn=MASTER)
    steals = 'when = "rolls-attack"\neffects = [{ do = "steal", item = "any" }]'
    yield skilled.with_beast("XB#", steals, turn=MASTER).equip("barbarian", "helmet")


def _on_the_floor():
    hurts = {"abilities": [laying.HURTS]}
    yield laying.laid("B......#", ".~~", {"cost": 2}).roll("33")
    yield laying.laid("B....#", "..~", {"stops": True}).roll("33")
    yield laying.laid("B......#", ".~~~", {"slides": True}).roll("33")
    yield laying.laid("B...# .....", ".~~.. .....", hurts | {"moves": 1}, {"facing": "south"})
    yield laying.laid("B......#", ".~...~", {"leads": True}).roll("33").move((1, 0)).move((4, 0))
    yield laying.behind_a_door("B", {"strength": 2, "opens_if": [{"roll": 6, "above": 2}]})
    yield laying.furnished("B. ..", {"body": 2, "defend": 1})


def positions():
    """Each with the seats that one person holds, if not the whole side's."""
    yield from _on_the_floor()
    yield from _with_powers()
    yield position("B.b..#", found=True).roll("23")
    yield position("B.b..#", found=True)
    corridor, turnings = "." * 14 + "#", [(0, 1), (12, 1), (13, 1)]
    for drawing in ("Dp..#", "D..p..#", "BD..^..#", "D.... .ppp. ..... ....."):
        yield position(drawing, found=True)
        yield position(drawing, found=True).roll("23")
    yield position("B.^D#", found=True).equip("barbarian", "tool-kit").roll("11").move((1, 0))
    yield position("EBpD#", found=True).equip("barbarian", "tool-kit").turn("elf")
    yield position("Dp.#", found=True, options=["strict_forfeit"])
    chest = [{"kind": "furniture", "at": (11, 7)}]
    yield position("DC ..", traps=chest, found=True)
    yield position("BC ..", traps=chest, found=True)
    yield position("D.C ...", traps=[{"kind": "furniture", "at": (12, 7)}]).do(do.SearchTraps())
    yield position("BD.O..#", doors=[door((4, 0), (4, 1))])
    yield position("BD" + corridor, blocks=turnings, exit=[(9, 0)]), ("barbarian",)
    yield position("BD" + corridor, blocks=turnings, exit=[(9, 0)], goals=[{"kind": "explore"}])
    yield position("PB" + corridor, blocks=turnings).do(do.Free("captive-1"))
    yield position("B.o ... ...").equip("barbarian", "battle-axe", "shield", "dagger").roll("34")
    yield position("W.s B.. ..o").equip("wizard", "holy-water", "ring-of-return").hurt("wizard", 2)
    yield position("E.%.#").cast("pass-through-rock", "elf")
    yield position("E.%.#").cast("pass-through-rock", "elf").roll("22").move((2, 0))
    yield position("B.#.", exit=[(3, 0)])
    spells = caster("lightning-bolt", "firestorm", "sleep", "ball-of-flame", "cloud-of-chaos")
    yield position("XoB ... ...", X=spells, turn=MASTER)
    start = quest(starts=[{"squares": [(0, 0), (1, 0), (2, 0), (3, 0)]}])
    yield begin(start, spells="draft")
    knell = 'target = { side = "foe" }\neffects = [{ do = "mind-damage", amount = 2 }]\n'
    yield skilled.with_skill("B.f ..o", knell)
    yield skilled.with_skill("B.f ..o", knell + 'if = [{ target_test = "mind", not = true }]')
    yield skilled.with_item("B.o", 'casts = "tempest"')
    yield shops.shopping(), ("barbarian",)
    yield skilled.at_the_armory(skilled.party_with(40, "p:porter"))
