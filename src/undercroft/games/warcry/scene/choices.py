"""The choices outside activations, as prompts: the set-up, wild dice, reserves, who starts."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Text, capital, listed, say, say_as, say_count, sentences
from undercroft.core.screen.scene import Button, Command, Prompt
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.battlefield import DEPLOYMENTS, EDGES, GROUPS
from undercroft.games.warcry.orders import Finish
from undercroft.games.warcry.rules import (
    deploying,
    feature_sites,
    legality,
    tasks,
    treasure,
    victory,
)
from undercroft.games.warcry.scene import abilities, names, words
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.games.warcry.vocabulary.terms import SETS, SIZES
from undercroft.space.plane import Point

_OUT_OF_REACH = 60.0  # inches: finite, so that two such gaps can be compared
_EVEN_ROLES = say(
    "Both have the same goal here. The attacker deploys first, and the defender answers."
)


def label(state: State, action: Action) -> Text:
    match action:
        case do.Delegate():
            return say("Set up the rest for me")
        case do.ChooseRole(attacker):
            return say_as("role", "Attack") if attacker else say_as("role", "Defend")
        case do.Assign(name, group) if fighter := state.fighter(name):
            return say(
                "{fighter} joins the {group}", fighter=fighter.name, group=names.GROUPS[group]
            )
        case do.PlaceFeature(kind):
            return say("Place {feature}", feature=state.content.feature(kind).noun("the"))
        case do.ChooseTunnels(red):
            mouths = DEPLOYMENTS[state.deployment - 1][not red].values()
            return capital(listed([names.tunnel(each) for each in mouths]))
        case do.Deploy(name) if fighter := state.fighter(name):
            return say("Place {fighter}", fighter=fighter.name)
        case do.PlaceMarker():
            return say("Place treasure") if state.goal == "treasure" else say("Place an objective")
        case do.NameEdge(edge):
            return say("The {edge} edge", edge=names.EDGES[edge])
        case do.UseWild(face):
            sets = state.sides[state.tasks[0].seat].dice
            size = next((each.size for each in sets if face and each.face == face), 0)
            return (
                say("Make a {set}", set=abilities.set_name(size + 1, face))
                if size
                else say("Add a single")
            )
        case do.SaveWild():
            return say("Save for later")
        case do.RemoveTreasure():
            return say("Remove this treasure")
        case do.ChooseStart(first):
            return say("Go first") if first else say("Go second")
    raise ValueError(f"{action} has no words")


def button(state: State, action: Action, detail: Text = "") -> Button:
    seat = state.tasks[0].seat
    refusal = legality.refusal(state, seat, action)
    command = None if refusal else Command((seat,), action)
    return Button(label(state, action), detail, refusal=refusal, command=command)


def _usual(state: State, action: Action, text: Text = "") -> Button:
    plain = button(state, action)
    return replace(plain, label=text or plain.label, key="Space", primary=True)


def _finish(state: State, text: Text) -> Button:
    task = state.tasks[0]
    return Button(text, key="Space", primary=True, command=Command((task.seat,), Finish(task)))


def next_placed(state: State) -> Fighter | None:
    first = next(tasks.offers(state), None)
    return state.fighter(first.fighter) if isinstance(first, do.Deploy) else None


def picked_feature(state: State, page: str) -> str | None:
    """A picked kind is the viewer's page, so that its places are lit before any pointing."""
    if state.tasks[0].kind == "pair":
        return feature_sites.kinds(state)[0]
    kinds = feature_sites.kinds(state) if state.tasks[0].kind == "feature" else ()
    return next((kind for kind in kinds if kind == page), None)


def prompt(state: State, page: str) -> Prompt:
    task, first = state.tasks[0], next(tasks.offers(state), None)
    if first is None:
        return Prompt(say("Getting ready"))
    put = _put(state, first, page)
    if not tasks.may_delegate(task):
        return put
    rest = button(state, do.Delegate(), say("The referee makes all your other set-up choices."))
    return replace(put, buttons=(*put.buttons, replace(rest, key="D")))


def _put(state: State, first: Action, page: str) -> Prompt:
    match first:
        case do.ChooseRole():
            card = state.victory_card
            text = sentences(
                say("You won the roll-off."), _EVEN_ROLES if card.is_even else card.own_text
            )
            roles = tuple(button(state, action) for action in tasks.offers(state))
            return Prompt(say("Attack or defend?"), text, roles, "WC-WAR-6")
        case do.Assign():
            return _groups(state, first)
        case do.PlaceFeature():
            return _features(state, first, picked_feature(state, page))
        case do.ChooseTunnels():
            text = say(
                "The flags mark two pairs. You come in by one pair, and the enemy by the other."
            )
            flags = tuple(
                replace(button(state, do.ChooseTunnels(red)), art=f"banner-{colour}")
                for red, colour in ((True, "red"), (False, "blue"))
            )
            return Prompt(say("Choose your tunnels"), text, flags, "WC-PLN-6")
        case do.Deploy():
            return _placing(state, first)
        case do.PlaceMarker():
            apart = state.victory_card.apart
            text = say(
                'Choose a lit place: over 3" from the edge, and {apart}" from the others.',
                apart=apart,
            )
            usual = (_usual(state, first, say("Place it for me")),)
            return Prompt(label(state, first), text, usual, victory.rule(state))
        case do.NameEdge():
            text = say(
                "The enemy must escape by its tunnels, so pick one that you will reach first. "
                "Guard its corners: reserves come in next to them."
            )
            edges = tuple(
                replace(button(state, do.NameEdge(edge)), label=capital(names.EDGES[edge]))
                for edge in EDGES
            )
            return Prompt(say("Name the enemy's way out"), text, edges, "WC-VIC-6")
        case do.RemoveTreasure():
            text = say("Choose the one that leaves the battle.")
            return Prompt(say("Remove a treasure"), text, (_removal(state),), "WC-VIC-3")
        case do.ChooseStart():
            text = say("The sides take turns to activate one fighter. Who starts?")
            turns = (_usual(state, first), button(state, do.ChooseStart(False)))
            return Prompt(say("You have the initiative"), text, turns, "WC-RND-6")
    return _wild(state)


def _removal(state: State) -> Button:
    """The treasure that the enemy is best placed to reach first."""
    seat = state.tasks[0].seat

    def gap(side: Seat, at: Point) -> float:
        free = (f for f in state.friends(side) if treasure.can_carry(f))
        walls = state.ground.walls
        return min([_OUT_OF_REACH, *(walls.distance(each.at, at) for each in free)])

    token = min(state.treasure, key=lambda each: gap(rival(seat), each.at) - gap(seat, each.at))
    usual = _usual(state, do.RemoveTreasure(token.id), say("Remove one for me"))
    return replace(usual, detail=say("The one that the enemy is best placed to reach first."))


def _groups(state: State, first: do.Assign) -> Prompt:
    fighter, starting = state.fighter(first.fighter), DEPLOYMENTS[state.deployment - 1][0]
    assert fighter
    late = listed([names.GROUPS[group] for group in GROUPS if group not in starting])
    sizes = Counter(each.group for each in state.warband(fighter.seat))
    so_far = listed(
        (say("{group} {count}", group=names.GROUPS[g], count=sizes[g]) for g in GROUPS), ", "
    )
    buttons = (
        replace(button(state, do.Assign(fighter.id, group)), label=names.GROUPS[group], key=str(n))
        for n, group in enumerate(GROUPS, 1)
    )
    return Prompt(
        say("Which battle group for {fighter}?", fighter=fighter.name),
        say(
            "Split the warband evenly; the {late} comes on later. So far: {so_far}.",
            late=late,
            so_far=so_far,
        ),
        (*buttons, _finish(state, say("Split the rest evenly"))),
        "WC-WAR-6",
    )


def _features(state: State, first: do.PlaceFeature, picked: str | None) -> Prompt:
    usual = _usual(state, first, say("Place one for me"))
    if state.tasks[0].kind == "pair":
        kind = state.content.features[first.kind]
        return Prompt(
            say("Place the second {kind}", kind=kind.noun()),
            say("Choose a lit place."),
            (usual,),
            kind.rule,
        )
    possible = {each.kind for each in tasks.offers(state) if isinstance(each, do.PlaceFeature)}
    left = (state.content.features[id_] for id_ in feature_sites.kinds(state) if id_ in possible)
    kinds = tuple(
        Button(capital(k.noun()), k.own_text, art=k.art or k.id, rule=k.rule, page=k.id)
        for k in left
    )
    if picked:
        kind = state.content.features[picked]
        buttons = (Button(say("Another feature"), key="F", menu=kinds),)
        title = label(state, do.PlaceFeature(picked, first.at))
        return Prompt(
            title, sentences(kind.own_text, say("Choose a lit place.")), buttons, kind.rule
        )
    pick = Button(say("Pick a feature"), key="F", menu=kinds)
    text = say('Pick one, then choose where it goes, over 3" from every tunnel.')
    return Prompt(say("Place a feature"), text, (pick, usual), "WC-PLN-3")


def _placing(state: State, first: do.Deploy) -> Prompt:
    fighter = state.fighter(first.fighter)
    assert fighter
    others = tuple(
        Button(each.name, art=each.profile.art, tool=f"deploy:{each.id}")
        for each in deploying.due(state)
        if each is not fighter
    )
    another = (Button(say("Another fighter"), key="F", menu=others),) * bool(others)
    if state.tasks[0].kind == "reserve":
        text = say('Choose a lit place: by any tunnel, and over 5" from enemies if it can be.')
        buttons = (*another, _usual(state, first, say("Place it for me")))
        return Prompt(
            say("{fighter} arrives from reserve", fighter=fighter.name), text, buttons, "WC-PLN-8"
        )
    text = say('Choose a lit place, wholly within 3" of its tunnel.')
    buttons = (*another, _finish(state, say("Place this group for me")))
    return Prompt(say("Deploy {fighter}", fighter=fighter.name), text, buttons, "WC-PLN-6")


def _raises(state: State) -> Iterator[Button]:
    side = state.sides[state.tasks[0].seat]
    theirs = {ability.id for f in state.warband(side.seat) for ability in f.abilities.values()}
    known = [each for each in state.content.abilities.values() if each.id in theirs]
    known.sort(key=lambda each: each.id not in state.content.own["abilities"])
    for each in sorted(side.dice, key=lambda each: (-each.size, -each.face)):
        if each.face and not legality.refusal(state, side.seat, do.UseWild(each.face)):
            plain = button(state, do.UseWild(each.face))
            size = SETS[each.size + 1]
            paid = listed(a.noun() for a in known if SIZES.get(a.cost) == each.size + 1)
            loss = say("You lose a single.") if each.size == 1 else ""
            detail = sentences(
                say("A {size} pays for: {paid}.", size=size, paid=paid) if paid else "", loss
            )
            dice = (words.die(each.face),) * each.size + ("die-wild",)
            yield replace(plain, label=capital(size), detail=detail, key=str(each.face), dice=dice)


def _wild(state: State) -> Prompt:
    seat = state.tasks[0].seat
    side, theirs = state.sides[seat], state.sides[rival(seat)].singles
    single = button(state, do.UseWild(0), say("The side with more singles has the initiative."))
    return Prompt(
        say_count("Use your wild die?", "Use {count} wild dice?", side.wild),
        sentences(
            say("You are {side}.", side=names.side(seat)) if state.round == 1 else "",
            say("Matching dice pay for abilities."),
            say(
                "Singles win the initiative: you have {singles} to their {theirs}.",
                singles=side.singles,
                theirs=theirs,
            ),
        ),
        (
            *_raises(state),
            replace(single, label=say("Single"), key="S", dice=("die-wild",)),
            _usual(state, do.SaveWild()),
        ),
        "WC-RND-4",
    )
