"""The odds command: a form for each game."""

import re
from enum import StrEnum
from typing import Annotated

import typer
from typer import Option

from undercroft.cli.output import Json, say, say_json

app = typer.Typer(help="The exact chances of one attack.", rich_markup_mode=None)

ATTACKS_SHOWN = 3
_BAR = 40  # characters, for a certainty

Health = Annotated[
    int | None, Option(metavar="N", help="What the target has left, for the chance of a kill.")
]
Toughness = Annotated[int, Option(metavar="N", help="The target's.")]


class Defender(StrEnum):
    monster = "monster"
    hero = "hero"


@app.command()
def heroquest(
    attack: Annotated[int, Option(metavar="N", help="Attack dice.")],
    defend: Annotated[int, Option(metavar="N", help="Defence dice.")],
    defender: Annotated[Defender, Option(case_sensitive=False)] = Defender.monster,
    one_damage: Annotated[bool, Option("--one-damage", help="One point at most.")] = False,
    health: Health = None,
    json: Json = False,
) -> None:
    """Body Points lost to an attack."""
    dials = {"attack": attack, "defend": defend, "one_damage": one_damage}
    _report("heroquest", dials | {"defender": defender == Defender.hero}, health, json)


@app.command()
def advanced(
    dice: Annotated[int, Option(metavar="N", help="Damage dice.")],
    toughness: Toughness,
    health: Health = None,
    json: Json = False,
) -> None:
    """Wounds from a hit, where each 12 adds a die."""
    _report("advanced", {"dice": dice, "toughness": toughness}, health, json)


@app.command()
def warcry(
    attacks: Annotated[int, Option(metavar="N", help="The weapon's.")],
    strength: Annotated[int, Option(metavar="N", help="The weapon's.")],
    damage: Annotated[str, Option(metavar="HIT/CRITICAL", help="Such as 1/3.")],
    toughness: Toughness,
    take_cover: Annotated[bool, Option("--take-cover", help="The target reacts so.")] = False,
    health: Health = None,
    json: Json = False,
) -> None:
    """Damage from an attack action."""
    if not (both := re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", damage)):
        raise typer.BadParameter("expected two numbers, such as 1/3", param_hint="--damage")
    dials = {"attacks": attacks, "strength": strength, "toughness": toughness}
    dials |= {"hit": int(both[1]), "critical": int(both[2]), "take_cover": take_cover}
    _report("warcry", dials, health, json)


def _report(game: str, dials: dict[str, int], health: int | None, as_json: bool) -> None:
    from undercroft import games
    from undercroft.core.files.problems import BadInput
    from undercroft.core.files.text import amount
    from undercroft.core.screen.message import percent

    odds = games.ruleset(game).odds
    assert odds
    try:
        spread = odds.spread(dials if health is None else dials | {"health": health})
    except BadInput as error:
        raise typer.BadParameter(str(error)) from None
    kills = spread.kills(health, ATTACKS_SHOWN) if health else []
    if as_json:
        damage = {label: str(chance) for label, chance in spread.labelled().items()}
        more = {"kill": list(map(str, kills))} if kills else {}
        say_json({"mean": str(spread.mean), "damage": damage, **more})
        return
    say(f"{float(spread.mean):.2f} {odds.unit} on average (exactly {spread.mean})")
    for label, chance in spread.labelled().items():
        say(f"{label:>4} {float(chance):7.2%} {'#' * round(chance * _BAR)}".rstrip())
    for count, chance in enumerate(kills, 1):
        say(f"A kill within {amount(count, 'attack')}: {percent(chance)}")
    if odds.proviso:
        say(str(odds.proviso))
