"""A goal in words, for the list of aims, the log and the printed sheet (AHQ-X-2)."""

from undercroft.core.screen.message import Text, say, say_count, sentences, written
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.script import Task


def deed(catalogue: Catalogue, task: Task, prize: str) -> Text:
    if task.text:
        return written(task.text)
    match task.kind:
        case "fetch":
            return say("Find {prize}, and carry it out of the dungeon.", prize=written(prize))
        case "slay":
            monster = catalogue.monsters[task.subject]
            one = monster.noun("bare" if monster.is_named else "the")
            quarry = monster.noun("counted", task.total) if task.total > 1 else one
            return say("Slay {quarry}.", quarry=quarry)
        case "rescue":
            captive = catalogue.followers[catalogue.hazards[task.subject].follower]
            one = captive.noun("bare" if captive.is_named else "the")
            who = captive.noun("counted", task.total) if task.total > 1 else one
            return say("Bring {who} out alive.", who=who)
        case "reach" if task.subject:
            return say("Reach {place}.", place=written(task.subject))
        case "reach":
            return say("Reach the quest room.")
        case "escape" if task.subject == "onward":
            return say("There is no way back: find the way out, and escape by it.")
    return say("Then get out of the dungeon.")


def aim(catalogue: Catalogue, task: Task, prize: str, deepest: int, turn: int = 0) -> Text:
    is_placed = deepest > 1 and task.depths and task.subject != "back" and task.kind != "flag"
    if task.until:
        count = say_count("{count} turn is left.", "{count} turns are left.", task.until - turn + 1)
    else:
        count = say_count(
            "There will be {count} turn to do it in.",
            "There will be {count} turns to do it in.",
            task.turns,
        )
    return sentences(
        deed(catalogue, task, prize),
        say("Look on level {depth}.", depth=task.depths[0]) if is_placed else "",
        *names.only(
            say("{count} to go.", count=len(task.depths)), 0 < len(task.depths) < task.total
        ),
        *names.only(count, task.turns and task.depths and turn <= (task.until or turn)),
    )


def met(catalogue: Catalogue, event: ev.GoalMet) -> Text:
    if event.kind == "fetch" and not event.text:
        return say("The quest treasure is safely home.")
    if event.kind in ("slay", "rescue") and not event.text:
        is_slain = event.kind == "slay"
        return say("A goal is met: the quarry is dead.") if is_slain else say("The rescue is done.")
    task = Task(kind=event.kind, subject=event.subject, text=event.text, depths=[])
    return say("A goal is met: {goal}", goal=deed(catalogue, task, ""))
