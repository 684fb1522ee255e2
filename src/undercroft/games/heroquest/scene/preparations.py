"""The prompts before play: picking characters, the armory, and dividing the spells."""

from msgspec.structs import replace

from undercroft.core.screen.scene import Button, Command, Prompt, Viewer
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.catalogue import HEROES, SPELL_GROUPS
from undercroft.games.heroquest.rules import preparing, turns
from undercroft.games.heroquest.scene import armory, deeds, sheets
from undercroft.games.heroquest.scene.actor import Actor
from undercroft.games.heroquest.scene.orders import AsSuggested
from undercroft.games.heroquest.state import View

_TITLES = {
    "pick": "Picking characters",
    "shop": armory.TITLE,
    "draft": "Dividing the spells",
    "threshold": "The quest begins",
}


def prompt(view: View, viewer: Viewer) -> Prompt:
    known = view.known
    waited_for = [seat for seat in turns.to_act(known) if seat in viewer.held]
    actors = [Actor(view, hero, viewer.held) for hero in known.heroes if hero.seat in waited_for]
    if not actors:
        return Prompt(
            _TITLES[known.phase], covers_board=bool(known.phase == "shop" and viewer.held)
        )
    if known.phase == "threshold":
        return Prompt(_TITLES[known.phase], buttons=(deeds.button(actors[0], do.Ready(), "Begin"),))
    return {"pick": _pick, "shop": armory.prompt, "draft": _draft}[known.phase](actors)


def _pick(actors: list[Actor]) -> Prompt:
    players = preparing.claimants(actors[0].known)
    if len(players) == 1:
        buttons = [_character(actor, players[0]) for actor in actors]
        title, text = f"{players[0]}, pick a hero", "The highest roll picks first."
    else:
        buttons = [Button(p, menu=tuple(_character(actor, p) for actor in actors)) for p in players]
        title, text = "Pick your heroes", "Agree among yourselves who plays whom."
    return Prompt(title, text, tuple(buttons), "HQ-SET-2", covers_board=True)


def _character(actor: Actor, player: str) -> Button:
    hero = actor.hero
    detail = f"Body {hero.body} · {sheets.dice_line(actor.known, hero)}.\n{HEROES[hero.kind].text}"
    return replace(deeds.button(actor, do.Claim(player), hero.name), detail=detail)


def _draft(actors: list[Actor]) -> Prompt:
    (actor,) = actors
    known = actor.known
    buttons = [deeds.button(actor, do.Draft(group)) for group in SPELL_GROUPS]
    if len(preparing.groups_left(known)) == len(SPELL_GROUPS):
        seats = tuple(seat for seat in dict.fromkeys(known.drafting) if seat in actor.held)
        detail = "Earth to the Elf; Air, Fire and Water to the Wizard."
        command = Command(seats, AsSuggested())
        buttons.append(Button("As suggested", detail, "Space", primary=True, command=command))
    title = f"{actor.hero.name}, pick a group of spells"
    text = "The Wizard picks one group and the Elf one; the Wizard has two more."
    return Prompt(title, text, tuple(buttons), "HQ-SET-4", covers_board=True)
