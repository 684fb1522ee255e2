"""Every command and its flags. Each imports its own work, so that --help is quick."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from undercroft.cli import odds
from undercroft.cli.output import Json, reporting, say, say_json
from undercroft.core.content.generating import Difficulty, Length
from undercroft.lab.limits import MOST_GAMES, MOST_WORKERS

app = typer.Typer(
    help="A referee for tabletop dungeon games. With no command, it serves them to your browser.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.add_typer(odds.app, name="odds")

Data = Annotated[
    Path | None,
    Option(metavar="DIR", help="Where games and quests are kept. [default: your data folder]"),
]
Fighters = Annotated[
    list[str] | None,
    Option(metavar="FILE", help="Fighters to match a roster against, before your library's."),
]


Packs = Annotated[
    list[str] | None,
    Option("--pack", metavar="FILE", help="A pack that is needed, and is not in your library."),
]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"undercroft {version('undercroft')}")
        raise typer.Exit


@app.callback()
def _flags(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
def serve(
    lan: Annotated[
        bool, Option("--lan", help="Let friends on your network join from their own devices.")
    ] = False,
    host: Annotated[
        str | None,
        Option(metavar="H", help="The address to listen on. [default: this computer alone]"),
    ] = None,
    port: Annotated[
        int | None,
        Option(metavar="P", min=0, max=65535, help="[default: the usual port, or the next free]"),
    ] = None,
    data: Data = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Play in your browser."""
    from undercroft.server.serve import serve

    with reporting():
        serve(host or ("0.0.0.0" if lan else "127.0.0.1"), port, data, not no_browser)


@app.command("list")
def list_(
    warbands: Annotated[
        bool, Option("--warbands", help="List the built-in warbands and your own instead.")
    ] = False,
    packs: Annotated[
        bool, Option("--packs", help="List the built-in packs and your own instead.")
    ] = False,
    data: Data = None,
    json: Json = False,
) -> None:
    """List the built-in quests and those of your packs; or the warbands; or the packs."""
    from undercroft.cli import quests

    with reporting():
        if warbands:
            quests.list_forces(data, json)
        elif packs:
            quests.list_packs(data, json)
        else:
            quests.list_quests(data, json)


@app.command()
def check(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Files, or built-in ids.")],
    fighters: Fighters = None,
    pack: Packs = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Say what is wrong with a quest, pack, warband, list of fighters or exported game."""
    from undercroft.cli import finding, quests

    with reporting():
        is_sound = quests.check(files, finding.Finder(data, fighters or [], pack or []), json)
    raise typer.Exit(0 if is_sound else 1)


@app.command("import")
def import_(
    files: Annotated[
        list[str],
        Argument(metavar="FILE...", help="Quests, books, packs, warbands, games, backups."),
    ],
    fighters: Fighters = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Add quests, packs, warbands, fighters, exported games and backups to your data folder.

    A folder or a zip of quests, or a file that has several, comes in as one book.
    """
    from undercroft.cli import finding, quests

    with reporting():
        all_added = quests.add_to_library(files, finding.Finder(data, fighters or []), data, json)
    raise typer.Exit(0 if all_added else 1)


@app.command()
def backup(
    file: Annotated[str, Argument(metavar="FILE", help="The file to write, such as games.zip.")],
    force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False,
    data: Data = None,
    json: Json = False,
) -> None:
    """Write all your games, parties, quests, packs and warbands as one file, for `import`."""
    from undercroft.cli import backups

    with reporting():
        is_whole = backups.write(file, data, force, json)
    raise typer.Exit(0 if is_whole else 1)


@app.command()
def playtest(
    scenario: Annotated[str, Argument(metavar="SCENARIO", help="A built-in id, or a file.")],
    quest: Annotated[
        int, Option(metavar="N", min=1, help="Which quest, if the file has several.")
    ] = 1,
    games: Annotated[int, Option(metavar="N", min=1, max=MOST_GAMES, help="Games to play.")] = 100,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same games.")] = 0,
    workers: Annotated[
        int | None,
        Option(metavar="W", min=1, max=MOST_WORKERS, help="Processes. [default: one per core]"),
    ] = None,
    bot: Annotated[
        list[str] | None,
        Option(metavar="SIDE=LEVEL", help="Such as master=random. [default: standard]"),
    ] = None,
    option: Annotated[
        list[str] | None, Option(metavar="NAME", help="Turn on an option or a preset.")
    ] = None,
    pack: Annotated[
        list[str] | None, Option(metavar="ID-OR-FILE", help="Switch on a pack.")
    ] = None,
    set_: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="Answer the set-up form; check lists choices."),
    ] = None,
    warband: Annotated[
        list[str] | None,
        Option(metavar="SIDE=ID-OR-FILE", help="A side's warband. [default: the map's, for both]"),
    ] = None,
    heroes: Annotated[
        str, Option(metavar="LIST", help="Who goes, such as elf,dwarf; or how many. [default: all]")
    ] = "",
    party: Annotated[
        str, Option(metavar="NAME-OR-FILE", help="Carry in a stored party, or an exported game's.")
    ] = "",
    versus: Annotated[
        list[str] | None,
        Option(metavar="CHANGE", help="Compare with another scenario, or such as heroes=2."),
    ] = None,
    campaign: Annotated[
        bool, Option("--campaign", help="Carry the party on through each next quest.")
    ] = False,
    then: Annotated[
        list[str] | None, Option(metavar="SCENARIO", help="Carry the party on to this quest.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write a report, with heat maps.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE.csv", help="Write a row a game.")] = None,
    replay: Annotated[
        str | None, Option(metavar="SEED", help="Instead, watch the one game that has this seed.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    fighters: Fighters = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Have bots play a quest many times, and count who wins."""
    from undercroft.lab.processes import collect_seldom

    collect_seldom()  # first, since it speeds the loading too
    from undercroft.cli.playtest import command
    from undercroft.lab.requests import Wish
    from undercroft.lab.setups import Version

    bots, options, answers, forces = (tuple(each or ()) for each in (bot, option, set_, warband))
    first = Version(
        scenario, bots, options, answers, forces, heroes, party, packs=tuple(pack or ())
    )
    request = command.Request(
        wish=Wish(first, tuple(versus or ()), tuple(then or ()), campaign),
        quest=quest,
        count=games,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        report=report,
        csv=csv,
        fighters=fighters or [],
        data=data,
        as_json=json,
    )
    with reporting(scenario):
        if replay is None:
            raise typer.Exit(command.run(request))
        command.replay(request, replay)


@app.command()
def convert(
    source: Annotated[str, Argument(metavar="IN", help="A built-in id, or a file.")],
    out: Annotated[str, Argument(metavar="OUT", help="A .toml, .xml, .html or .uvtt file.")],
    quest: Annotated[int, Option(metavar="N", min=1, help="Of a file with several.")] = 1,
    board: Annotated[int, Option(metavar="N", min=1, help="For .uvtt, which holds one.")] = 1,
    force: Annotated[bool, Option("--force", help="Replace OUT if it exists.")] = False,
    fighters: Fighters = None,
    pack: Packs = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Write a quest as our TOML, HeroScribe XML, sheets to print or Universal VTT."""
    from undercroft.cli import converting, finding

    with reporting():
        finder = finding.Finder(data, fighters or [], pack or [])
    converting.run(source, out, finder=finder, quest=quest, board=board, force=force, as_json=json)


@app.command()
def generate(
    game: Annotated[str, Argument(metavar="GAME", help="A game's id, as in `undercroft list`.")],
    out: Annotated[str, Argument(metavar="OUT", help="A .toml, .xml, .html or .uvtt file.")],
    seed: Annotated[
        int | None, Option(metavar="S", help="The same seed gives the same quest. [default: any]")
    ] = None,
    length: Annotated[Length, Option(case_sensitive=False)] = "medium",
    difficulty: Annotated[Difficulty, Option(case_sensitive=False)] = "normal",
    pack: Annotated[
        list[str] | None, Option(metavar="ID-OR-FILE", help="A pack to draw on.")
    ] = None,
    new_board: Annotated[bool, Option("--new-board", help="Make up the board too.")] = False,
    data: Data = None,
    force: Annotated[bool, Option("--force", help="Replace OUT if it exists.")] = False,
    json: Json = False,
) -> None:
    """Make up a new quest, with its map, its story and its goal."""
    from undercroft.cli import generating

    with reporting():
        generating.run(
            game,
            out,
            seed=seed,
            length=length,
            difficulty=difficulty,
            packs=pack or (),
            new_board=new_board,
            data=data,
            force=force,
            as_json=json,
        )


@app.command()
def schema(
    format: Annotated[
        str | None, Argument(metavar="[FORMAT]", help="Such as heroquest-pack. [default: all]")
    ] = None,
    json: Json = False,
) -> None:
    """Print a JSON Schema of our files, for editors to complete and check them."""
    from undercroft.formats import schemas

    with reporting():
        say_json(schemas.of_format(format) if format else schemas.of_all(), None if json else 1)
