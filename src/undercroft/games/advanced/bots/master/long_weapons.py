"""Letting a long weapon through the crowd, to strike over the front rank's shoulders."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.advanced.actions import EndTurn, Move
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.rules import routes, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import first_in


def stand_aside(known: Known, group: list[Model], fresh: list[Model]) -> Iterator[Intent]:
    """For a group of which none has a blow to strike."""
    idle = [model for model in fresh if model.role == "monster"]
    for striker in (model for model in idle if model.has("long-reach")):
        others = [model for model in idle if not model.has("long-reach")]
        way = routes.walker(known, striker)
        ground, stands = way.ground, 0
        for target in known.able:
            stands |= zones.reach_of(ground, target.at, long_reach=True)
        crowd = ground.window.mask([model.at for model in others])
        if not (lane := replace(way, through=way.through | crowd).route(stands)):
            continue
        for model in group:
            if model.go.moved and not model.go.run:
                yield Decision(
                    EndTurn(model.id),
                    say("Keeps out of {striker}'s way.", striker=striker.noun("the")),
                )
            elif model.at in lane and not model.go.acted:
                own = routes.walker(known, model)
                window, aside = own.ground.window, own.reach() & ~own.ground.window.mask(lane)
                if to := own.ground.edges.nearest(window.bit(model.at), own.through, aside):
                    step = Move(model.id, window.square(first_in(to)))
                    yield Decision(
                        step, say("Stands aside for {striker}.", striker=striker.noun("the"))
                    )
