"""The prompts before play: picking characters, the armory, and dividing the spells."""

from msgspec.structs import replace

from undercroft.core.screen.message import listed, say, written
from undercroft.core.screen.scene import Button, Command, Prompt, Viewer
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import nouns
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.orders.kinds import AsSuggested
from undercroft.games.heroquest.rules import preparing, turns
from undercroft.games.heroquest.scene import armory, descriptions, names, sheets
from undercroft.games.heroquest.state import View

_TITLES = {
    "pick": say("Picking characters"),
    "shop": armory.TITLE,
    "draft": say("Dividing the spells"),
    "threshold": say("The quest begins"),
}


def prompt(view: View, viewer: Viewer) -> Prompt:
    known = view.known
    waited_for = [seat for seat in turns.to_act(known) if seat in viewer.held]
    actors = [Actor(view, hero, viewer.held) for hero in known.heroes if hero.id in waited_for]
    if not actors:
        return Prompt(
            _TITLES[known.phase], covers_board=bool(known.phase == "shop" and viewer.held)
        )
    if known.phase == "threshold":
        return Prompt(
            _TITLES[known.phase],
            buttons=(descriptions.button(actors[0], do.Ready(), say("Begin")),),
        )
    return {"pick": _pick, "shop": armory.prompt, "draft": _draft}[known.phase](actors)


def _pick(actors: list[Actor]) -> Prompt:
    players = preparing.claimants(actors[0].known)
    if len(players) == 1:
        buttons = [_character(actor, players[0]) for actor in actors]
        title, text = (
            say("{player}, pick a hero", player=players[0]),
            say("The highest roll picks first."),
        )
    else:
        buttons = [Button(p, menu=tuple(_character(actor, p) for actor in actors)) for p in players]
        title, text = say("Pick your heroes"), say("Agree among yourselves who plays whom.")
    return Prompt(title, text, tuple(buttons), "HQ-SET-2", covers_board=True)


def _character(actor: Actor, player: str) -> Button:
    hero = actor.hero
    catalogue, body = actor.known.catalogue, say("Body {body}", body=hero.body)
    numbers = names.stop(listed([body, sheets.dice_line(actor.known, hero)], " · "))
    detail = listed([numbers, catalogue.text(catalogue.heroes[hero.kind])], "\n")
    return replace(descriptions.button(actor, do.Claim(player), written(hero.name)), detail=detail)


def _draft(actors: list[Actor]) -> Prompt:
    (actor,) = actors
    known = actor.known
    buttons = [descriptions.button(actor, do.Draft(group)) for group in known.catalogue.draft]
    if not known.drafted:
        seats = tuple(seat for seat in dict.fromkeys(known.drafting) if seat in actor.held)
        detail = names.stop(nouns.suggestion(known.catalogue, [hero.kind for hero in known.heroes]))
        command = Command(seats, AsSuggested())
        buttons.append(Button(say("As suggested"), detail, "Space", primary=True, command=command))
    title = say("{name}, pick a group of spells", name=written(actor.hero.name))
    pickers = (the(hero.who) for hero in map(known.hero, known.drafting) if hero)
    text = say("The picks to come, in order: {heroes}.", heroes=listed(pickers, ", "))
    return Prompt(title, text, tuple(buttons), "HQ-SET-4", covers_board=True)
