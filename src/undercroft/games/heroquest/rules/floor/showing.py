"""Keeping what the heroes know of the terrain in step with what there is."""

from msgspec.structs import replace

from undercroft.games.heroquest.state import Patch, State
from undercroft.space.grid import Mask, union


def show(state: State) -> bool:
    """Whether any patch has come into sight that never had. One that moves then sets off."""
    known, hidden, is_news = state.known, state.hidden, False
    for place, patch in enumerate(hidden.patches):
        if not patch.id and patch.squares & known.floor:
            motion = "rests" if patch.is_fixed else "moves"
            hidden.patches[place] = replace(patch, id=known.number(), motion=motion)
            known.tricky |= patch.entry.carries or patch.entry.blocks
            is_news = True
    seen = (_as_seen(each, known.floor) for each in hidden.patches if each.squares & known.floor)
    known.patches = tuple(sorted(seen, key=lambda each: each.id))
    known.barred = union(each.squares for each in known.patches if each.is_an_obstacle)
    return is_news


def _as_seen(patch: Patch, floor: Mask) -> Patch:
    to = tuple(each if each in patch.learnt else None for each in patch.to)
    return replace(patch, squares=patch.squares & floor, to=to)


def change(state: State, old: Patch, new: Patch | None) -> None:
    """It may have been lifted meanwhile."""
    patches = state.hidden.patches
    if old in patches:
        place = patches.index(old)
        patches[place : place + 1] = [new] if new and new.squares else []
        show(state)
