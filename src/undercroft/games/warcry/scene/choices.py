"""The choices outside activations, as prompts: the set-up, wild dice, reserves, who starts."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.table import Seat
from undercroft.core.screen.english import listed, upper_first
from undercroft.core.screen.scene import Button, Command, Prompt
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.catalogue import DEPLOYMENTS, EDGES, GROUPS
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.rules import (
    deploying,
    furnishing,
    legality,
    markers,
    tasks,
    treasure,
    victory,
)
from undercroft.games.warcry.scenario.schema import FeatureKind
from undercroft.games.warcry.scene import abilities, names, shapes, words
from undercroft.games.warcry.scene.orders import Finish
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.space.plane import Point

_OUT_OF_REACH = 60.0  # inches: finite, so that two such gaps can be compared
_EVEN_ROLES = "Both have the same goal here. The attacker deploys first, and the defender answers."
FEATURES: dict[FeatureKind, tuple[str, str]] = {
    "breach": ("A hole through a wall.", "WC-FEA-1"),
    "caskets": ('Ending a move within 1" risks D6 damage, on a 1.', "WC-FEA-2"),
    "lever": ("An action beside it opens its sealed door.", "WC-FEA-4"),
    "pillar": ("One of a pair. It gives cover, but is crossed freely.", "WC-FEA-5"),
    "sewer": ("One more way in for reserves.", "WC-FEA-6"),
    "collapsed-doorway": ("Rubble in place of a door. Climbing it deals D6 damage.", "WC-FEA-8"),
    "stash": ("A fighter beside it can hurl weapons, for a double.", "WC-FEA-11"),
}


def marker_name(state: State) -> str:
    return "treasure" if state.victory == "hoard" else "an objective"


def label(state: State, action: Action) -> str:
    match action:
        case do.Delegate():
            return "Set up the rest for me"
        case do.ChooseRole(attacker):
            return "Attack" if attacker else "Defend"
        case do.Assign(name, group) if fighter := state.fighter(name):
            return f"{fighter.name} joins the {group.capitalize()}"
        case do.PlaceFeature(kind):
            return f"Place the {names.FEATURES[kind]}"
        case do.ChooseTunnels(red):
            mouths = DEPLOYMENTS[state.deployment - 1][not red].values()
            return upper_first(listed([names.tunnel(each) for each in mouths]))
        case do.Deploy(name) if fighter := state.fighter(name):
            return f"Place {fighter.name}"
        case do.PlaceMarker():
            return f"Place {marker_name(state)}"
        case do.NameEdge(edge):
            return f"The {names.EDGES[edge]} edge"
        case do.UseWild(face):
            sets = state.sides[state.tasks[0].seat].dice
            size = next((each.size for each in sets if face and each.face == face), 0)
            return f"Make a {abilities.set_name(size + 1, face)}" if size else "Add a single"
        case do.SaveWild():
            return "Save for later"
        case do.RemoveTreasure():
            return "Remove this treasure"
        case do.ChooseStart(first):
            return "Go first" if first else "Go second"
    raise ValueError(f"{action} has no words")


def button(state: State, action: Action, detail: str = "") -> Button:
    seat = state.tasks[0].seat
    refusal = legality.refusal(state, seat, action)
    command = None if refusal else Command((seat,), action)
    return Button(label(state, action), detail, refusal=refusal, command=command)


def _usual(state: State, action: Action, text: str = "") -> Button:
    plain = button(state, action)
    return replace(plain, label=text or plain.label, key="Space", primary=True)


def _finish(state: State, text: str) -> Button:
    task = state.tasks[0]
    return Button(text, key="Space", primary=True, command=Command((task.seat,), Finish(task)))


def next_placed(state: State) -> Fighter | None:
    first = next(tasks.offers(state), None)
    return state.fighter(first.fighter) if isinstance(first, do.Deploy) else None


def picked_feature(state: State, page: str) -> FeatureKind | None:
    """A picked kind is the viewer's page, so that its places are lit before any pointing."""
    if state.tasks[0].kind == "pillar":
        return "pillar"
    kinds = furnishing.kinds(state) if state.tasks[0].kind == "feature" else ()
    return next((kind for kind in kinds if kind == page), None)


def prompt(state: State, page: str) -> Prompt:
    task, first = state.tasks[0], next(tasks.offers(state), None)
    if first is None:
        return Prompt("Getting ready")
    put = _put(state, first, page)
    if not tasks.may_delegate(task):
        return put
    rest = button(state, do.Delegate(), "The referee makes all your other set-up choices.")
    return replace(put, buttons=(*put.buttons, replace(rest, key="D")))


def _put(state: State, first: Action, page: str) -> Prompt:
    match first:
        case do.ChooseRole():
            is_even = state.victory in ("hold", "hoard", "attrition")
            stake = _EVEN_ROLES if is_even else names.VICTORIES[state.victory][1]
            text = f"You won the roll-off. {stake}"
            roles = tuple(button(state, action) for action in tasks.offers(state))
            return Prompt("Attack or defend?", text, roles, "WC-WAR-6")
        case do.Assign():
            return _groups(state, first)
        case do.PlaceFeature():
            return _features(state, first, picked_feature(state, page))
        case do.ChooseTunnels():
            text = "The flags mark two pairs. You come in by one pair, and the enemy by the other."
            flags = tuple(
                replace(button(state, do.ChooseTunnels(red)), art=f"banner-{colour}")
                for red, colour in ((True, "red"), (False, "blue"))
            )
            return Prompt("Choose your tunnels", text, flags, "WC-PLN-6")
        case do.Deploy():
            return _placing(state, first)
        case do.PlaceMarker():
            apart = markers.SPACING[state.victory]
            text = f'Choose a lit place: over 3" from the edge, and {apart:g}" from the others.'
            usual = (_usual(state, first, "Place it for me"),)
            return Prompt(f"Place {marker_name(state)}", text, usual, victory.rule(state))
        case do.NameEdge():
            text = (
                "The enemy must escape by its tunnels, so pick one that you will reach first. "
                "Guard its corners: reserves come in next to them."
            )
            edges = tuple(
                replace(button(state, do.NameEdge(edge)), label=names.EDGES[edge].capitalize())
                for edge in EDGES
            )
            return Prompt("Name the enemy's way out", text, edges, "WC-VIC-6")
        case do.RemoveTreasure():
            text = "Choose the one that leaves the battle."
            return Prompt("Remove a treasure", text, (_removal(state),), "WC-VIC-3")
        case do.ChooseStart():
            text = "The sides take turns to activate one fighter. Who starts?"
            turns = (_usual(state, first), button(state, do.ChooseStart(False)))
            return Prompt("You have the initiative", text, turns, "WC-RND-6")
    return _wild(state)


def _removal(state: State) -> Button:
    """The treasure that the enemy is best placed to reach first."""
    seat = state.tasks[0].seat

    def gap(side: Seat, at: Point) -> float:
        free = (f for f in state.friends(side) if treasure.can_carry(f))
        walls = ground(state.terrain).walls
        return min([_OUT_OF_REACH, *(walls.distance(each.at, at) for each in free)])

    token = min(state.treasure, key=lambda each: gap(rival(seat), each.at) - gap(seat, each.at))
    usual = _usual(state, do.RemoveTreasure(token.id), "Remove one for me")
    return replace(usual, detail="The one that the enemy is best placed to reach first.")


def _groups(state: State, first: do.Assign) -> Prompt:
    fighter, starting = state.fighter(first.fighter), DEPLOYMENTS[state.deployment - 1][0]
    assert fighter
    late = listed([group.capitalize() for group in GROUPS if group not in starting])
    sizes = Counter(each.group for each in state.warband(fighter.seat))
    so_far = ", ".join(f"{group.capitalize()} {sizes[group]}" for group in GROUPS)
    buttons = (
        replace(button(state, do.Assign(fighter.id, group)), label=group.capitalize(), key=str(n))
        for n, group in enumerate(GROUPS, 1)
    )
    return Prompt(
        f"Which battle group for {fighter.name}?",
        f"Split the warband evenly; the {late} comes on later. So far: {so_far}.",
        (*buttons, _finish(state, "Split the rest evenly")),
        "WC-WAR-6",
    )


def _features(state: State, first: do.PlaceFeature, picked: FeatureKind | None) -> Prompt:
    usual = _usual(state, first, "Place one for me")
    if state.tasks[0].kind == "pillar":
        return Prompt("Place the second pillar", "Choose a lit place.", (usual,), "WC-FEA-5")
    possible = {each.kind for each in tasks.offers(state) if isinstance(each, do.PlaceFeature)}
    kinds = tuple(
        Button(
            upper_first(names.FEATURES[kind]),
            FEATURES[kind][0],
            art=f"feature-{kind}",
            rule=FEATURES[kind][1],
            page=kind,
        )
        for kind in furnishing.kinds(state)
        if kind in possible
    )
    if picked:
        meaning, rule = FEATURES[picked]
        buttons = (Button("Another feature", key="F", menu=kinds),)
        title = f"Place the {names.FEATURES[picked]}"
        return Prompt(title, f"{meaning} Choose a lit place.", buttons, rule)
    pick = Button("Pick a feature", key="F", menu=kinds)
    text = 'Pick one, then choose where it goes, over 3" from every tunnel.'
    return Prompt("Place a feature", text, (pick, usual), "WC-PLN-3")


def _placing(state: State, first: do.Deploy) -> Prompt:
    fighter = state.fighter(first.fighter)
    assert fighter
    others = tuple(
        Button(each.name, art=shapes.art(each), tool=f"deploy:{each.id}")
        for each in deploying.due(state)
        if each is not fighter
    )
    another = (Button("Another fighter", key="F", menu=others),) * bool(others)
    if state.tasks[0].kind == "reserve":
        text = 'Choose a lit place: by any tunnel, and over 5" from enemies if it can be.'
        buttons = (*another, _usual(state, first, "Place it for me"))
        return Prompt(f"{fighter.name} arrives from reserve", text, buttons, "WC-PLN-8")
    text = 'Choose a lit place, wholly within 3" of its tunnel.'
    buttons = (*another, _finish(state, "Place this group for me"))
    return Prompt(f"Deploy {fighter.name}", text, buttons, "WC-PLN-6")


def _raises(state: State) -> Iterator[Button]:
    side = state.sides[state.tasks[0].seat]
    for each in sorted(side.dice, key=lambda each: (-each.size, -each.face)):
        if each.face and not legality.refusal(state, side.seat, do.UseWild(each.face)):
            plain = button(state, do.UseWild(each.face))
            size = names.SETS[each.size + 1]
            paid = listed([a.name for a in side.abilities.values() if a.cost == size])
            detail = f"A {size} pays for: {paid}." + " You lose a single." * (each.size == 1)
            dice = (words.die(each.face),) * each.size + ("die-wild",)
            yield replace(
                plain, label=size.capitalize(), detail=detail, key=str(each.face), dice=dice
            )


def _wild(state: State) -> Prompt:
    seat = state.tasks[0].seat
    side, theirs = state.sides[seat], state.sides[rival(seat)].singles
    single = button(state, do.UseWild(0), "The side with more singles has the initiative.")
    return Prompt(
        f"Use {'your wild die' if side.wild == 1 else f'{side.wild} wild dice'}?",
        f"{f'You are {names.side(seat)}. ' * (state.round == 1)}Matching dice pay for abilities. "
        f"Singles win the initiative: you have {side.singles} to their {theirs}.",
        (
            *_raises(state),
            replace(single, label="Single", key="S", dice=("die-wild",)),
            _usual(state, do.SaveWild()),
        ),
        "WC-RND-4",
    )
