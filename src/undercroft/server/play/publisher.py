"""Tells each client at a table what has changed for it."""

from collections.abc import Sequence

from undercroft.core.match.attempt import Moment
from undercroft.core.match.match import Match
from undercroft.core.match.real_dice import DiceWanted
from undercroft.core.screen.message import sentences
from undercroft.core.screen.scene import Line
from undercroft.server.callers import HOST
from undercroft.server.data.save import Save
from undercroft.server.data.store import Store
from undercroft.server.play import prompting
from undercroft.server.play.client import Client
from undercroft.server.play.ending import ending
from undercroft.server.play.inviting import Inviting
from undercroft.server.play.messages import Company, Frame, Update
from undercroft.server.play.notes import NoteDesk
from undercroft.server.play.rewinding import Rewinding
from undercroft.server.play.scene_cache import SceneCache
from undercroft.server.play.seats import Seats
from undercroft.server.play.telling import refusals


class Publisher:
    def __init__(
        self,
        store: Store,
        save: Save,
        match: Match,
        seats: Seats,
        rewinding: Rewinding,
        notes: NoteDesk,
        inviting: Inviting,
    ) -> None:
        self._notes = notes
        self._store = store
        self._save = save
        self._match = match
        self._seats = seats
        self._rewinding = rewinding
        self._inviting = inviting
        self.scene_cache = SceneCache(match)

    def introduce(self, clients: Sequence[Client]) -> None:
        seats, inviting = self._seats, self._inviting
        here, left = [client.viewpoint.person for client in clients], inviting.left_behind
        people = seats.people(here)
        for client in clients:
            person = client.viewpoint.person
            company = Company(
                you=person,
                people=people,
                places=seats.places(person),
                miniatures=seats.seating.miniatures,
                shared=inviting.is_shared,
                request=self._rewinding.request(person),
                claims=seats.claims(here) if person == HOST else [],
                televisions=here.count(""),
                poster=None if person else inviting.poster,
                left_behind=left.question if left and person == HOST else "",
            )
            client.introduce(company)

    def publish(
        self,
        clients: Sequence[Client],
        moments: Sequence[Moment],
        *,
        owed: Client | None,
        busy: bool,
        paused: bool,
    ) -> None:
        self._rewinding.look_again()
        for client in clients:
            client.viewpoint.cover_if_done()
            afresh, client.afresh = client.afresh or client.feed.is_stale, True
            update = self._update(client, moments, afresh, busy, paused)
            client.show(update, owed=client is owed)
            client.afresh = False
        self.scene_cache.clear()

    def _update(
        self, client: Client, moments: Sequence[Moment], afresh: bool, busy: bool, paused: bool
    ) -> Update:
        match, feed, viewpoint = self._match, client.feed, client.viewpoint
        is_onlooker = viewpoint.person not in ("", HOST) and not self._seats.held(viewpoint.person)
        feed.use_miniatures(self._seats.seating.miniatures and not is_onlooker)
        log, frames = (feed.log(), []) if afresh else (None, feed.frames(moments))
        viewer, sees_secrets = viewpoint.viewer, viewpoint.sees_secrets
        has_choices = viewer.held and not busy and not isinstance(match.wanted, DiceWanted)
        picture = self.scene_cache.picture(
            viewer if has_choices else self.scene_cache.onlooker(viewer)
        )
        if errand := feed.errand(picture, Line()):
            frames.append(Frame(Line(), change=feed.change(picture), errand=errand))
        scene = picture.scene
        if not sees_secrets:
            self._seats.learn(scene.sheets)
        asking = prompting.asking(match, self._seats, viewpoint, scene.prompt)
        waiting = "" if busy else self._notes.waiting or asking.waiting
        return Update(
            serial=0,
            revision=self._save.revisions.revision(keeper=sees_secrets),
            log=log,
            frames=frames,
            change=feed.change(picture),
            title=scene.title,
            aims=scene.aims,
            prompt=asking.prompt,
            menu=prompting.menu(self._seats, viewpoint.person, scene.menu),
            habits=match.habits,
            busy=busy,
            paused=paused,
            under_orders=any(seat in viewer.held for seat in match.under_orders),
            pass_to="" if busy else viewpoint.pass_to,
            can_cover=sees_secrets,
            steps=self._rewinding.steps(viewpoint),
            rolls=self._rewinding.rolls(viewpoint),
            asked=match.wanted.seat if match.wanted and match.wanted.seat in viewer.held else "",
            call=asking.call,
            waiting=waiting,
            awaited=prompting.awaited(match, self._seats, viewpoint.person) if waiting else [],
            queued=prompting.queued(match, self._seats, viewer),
            news=sentences(client.news, refusals(moments, viewpoint.readers)),
            note=self._notes.shown(viewpoint),
            ending=ending(self._store, self._save, match, viewpoint, self._inviting.onward),
        )
