"""Which nodes a gateway is linked to, and which of them has each session."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from hogwarts_mud.gateway.node_link import NodeLink
from hogwarts_mud.gateway.sessions import GIVE_UP_SECONDS, Remote
from hogwarts_mud.link.channel import Channel
from hogwarts_mud.link.frames import Kind
from hogwarts_mud.link.roster import Roster
from hogwarts_mud.link.trust import NodeAddress
from hogwarts_mud.net.backend import CLOSING, Status
from hogwarts_mud.runtime.tasks import Tasks

log = logging.getLogger(__name__)
_FROZEN_SECONDS = 5  # of silence, as long as a lease, if there is another node to go to
_BEATS_TO_LINK = 2  # for a node that a session is moving to
_ATTACHED_AT_ONCE, _REMEMBERED = 100, 1000


class Router:
    def __init__(self, status: Status, counts: Callable[[], dict[str, int]]) -> None:
        self.status, self.counts = status, counts
        self.name, self.left, self.heading = secrets.token_hex(8), b"", ""
        self.is_linked = asyncio.Event()
        self.links: dict[str, NodeLink] = {}  # by URL
        self._given: dict[str, NodeAddress] = {}
        self._learned: dict[str, NodeAddress] = {}
        self._learns = False
        self._refused: set[str] = set()  # plain URLs on other machines
        self._waiting: dict[int, tuple[Remote, str, int]] = {}  # for which node, and since when
        self._questions: dict[int, tuple[list[str], asyncio.Future[list[Any]]]] = {}
        # Nodes' ids: whose links have been lost, which have handed over, and whose rows have gone.
        self._lost, self._drained, self._dead = (deque[str](maxlen=_REMEMBERED) for _ in range(3))
        self._beats, self._is_closed, self._tasks = 0, False, Tasks()
        self._running: set[asyncio.Task[Any]] = set()

    def start(self) -> None:
        self._running.add(asyncio.create_task(self._keep_time()))

    async def close(self) -> None:
        self.status, self._is_closed = self.status._replace(is_closing=True), True
        for session in self._sessions():
            session.dismiss(CLOSING)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await self._tasks.finished()

    def link_to(self, addresses: Iterable[NodeAddress], learns: bool = False) -> None:
        """These are tried for ever, in place of any given before. It `learns` others from them."""
        self._given, self._learns = {each.url: each for each in addresses}, learns
        self._make_links()

    def best(self) -> NodeLink | None:
        """The least loaded. One that is leaving is used only for want of any other."""
        return min(self._live(), key=lambda x: (x.roster.is_leaving, x.load), default=None)

    def place(self, session: Remote, link: NodeLink | None = None) -> None:
        if (link := link or self.best()) and link.channel:
            self._waiting.pop(session.number, None)
            link.sessions[session.number] = session
            session.attach(link.channel)
        else:
            self._waiting[session.number] = session, "", self._beats

    def forget(self, number: int) -> None:
        self._waiting.pop(number, None)
        for link in self.links.values():
            link.sessions.pop(number, None)

    async def ask(self, number: int, words: list[str]) -> list[Any]:
        answer = asyncio.Future[list[Any]]()
        self._questions[number] = words, answer
        self._put_questions([number])
        try:
            return await answer
        finally:
            del self._questions[number]

    # What the links call.

    def wants(self, link: NodeLink) -> bool:
        url = link.address.url
        return not self._is_closed and (url in self._given or url in self._learned)

    def take_beat(self, link: NodeLink, status: Status, before: Roster) -> None:
        roster = link.roster
        if roster.node_id in self._dead:
            return
        if not (roster.is_leaving and any(each is not link for each in self._live())):
            self.status = status
        if roster.node_id == before.node_id:
            self._dead.extend(before.urls.keys() - roster.urls.keys() - set(self._dead))
        for each in self._live():  # one that leaves gives up its row before its last frames
            if each.roster.node_id in self._dead and not each.roster.is_leaving:
                each.give_up()
        if self._learns:
            self._learn(link)

    async def take_welcome(self, link: NodeLink, channel: Channel, heading: str) -> None:
        if (node_id := link.roster.node_id) in self._dead:  # and it does not know yet
            await asyncio.sleep(1)
            raise ConnectionError
        link.channel, self.heading, self.left = channel, heading, b""
        if node_id in self._lost:
            self._lost.remove(node_id)
        waiting = [n for n, (_, wanted, _) in self._waiting.items() if wanted in ("", node_id)]
        for done, number in enumerate(waiting, 1):
            if number in self._waiting:
                self.place(self._waiting[number][0], link)
            if done % _ATTACHED_AT_ONCE == 0:
                await channel.flush()
        channel.put(Kind.ALL_ATTACHED)
        self._put_questions(self._questions)
        self.is_linked.set()
        log.info("linked", extra={"url": link.address.url, "sessions": len(waiting)})

    def take_answer(self, number: int, answer: list[Any]) -> None:
        if number in self._questions and not self._questions[number][1].done():
            self._questions[number][1].set_result(answer)

    def take_move(self, session: Remote, node_id: str) -> None:
        """With no link to that node it goes to any, which asks again where its table is."""
        link = next((each for each in self._live() if each.roster.node_id == node_id), None)
        if link or not node_id or node_id in self._lost:
            self.place(session, link)
        else:
            self._waiting[session.number] = session, node_id, self._beats

    def take_drain(self) -> None:
        if not self._live():
            self.is_linked.clear()
        self._put_questions(self._questions)

    def take_loss(self, link: NodeLink, sessions: list[Remote], left: bytes) -> None:
        if link.roster.node_id not in self._lost:
            self._lost.append(link.roster.node_id)
        if link.has_drained and self._live():  # or else the next may come to the same address
            self._drained.append(link.roster.node_id)
            self._learned.pop(link.address.url, None)
        if left and not self._live():  # or else the others know it all
            self.left = left
        self.take_drain()
        for session in () if self._is_closed else sessions:
            self.place(session)

    # The rest.

    def _live(self) -> list[NodeLink]:
        return [each for each in self.links.values() if each.channel]

    def _sessions(self) -> list[Remote]:
        attached = [each for link in self.links.values() for each in link.sessions.values()]
        return attached + [session for session, _, _ in self._waiting.values()]

    def _put_questions(self, numbers: Iterable[int]) -> None:
        if (link := self.best()) and link.channel:
            for number in numbers:
                link.channel.put_json(Kind.QUESTION, number, self._questions[number][0])

    def _learn(self, teller: NodeLink) -> None:
        """Takes the addresses in the nodes' rows, but for those that it has by another name."""
        given = (each.roster for url, each in self.links.items() if url in self._given)
        known = {each.urls.get(each.node_id) for each in given}
        self._learned = {}
        for link in {teller, *self._live()}:
            for node_id, url in link.roster.urls.items():
                if url in known or node_id in self._dead or node_id in self._drained:
                    continue
                if address := link.address.of_its_peer(url):
                    self._learned[url] = address
                elif url not in self._refused:
                    self._refused.add(url)
                    log.warning("a node on another machine needs https", extra={"url": url})
        self._make_links()

    def _make_links(self) -> None:
        for url, address in (self._learned | self._given).items():
            if url not in self.links and not self._is_closed:
                self.links[url] = NodeLink(address, self)
                self._tasks.spawn(self._run(self.links[url]))

    async def _run(self, link: NodeLink) -> None:
        task = asyncio.current_task()
        assert task
        self._running.add(task)
        try:
            await link.run()
        finally:
            self._running.remove(task)
            del self.links[link.address.url]
        self._make_links()

    async def _keep_time(self) -> None:
        """It counts in beats, so that this process's own stall is not taken for a node's."""
        seconds_with_none = 0
        while True:
            await asyncio.sleep(1)
            self._beats += 1
            if any(each.quiet_seconds <= _FROZEN_SECONDS for each in self._live()):
                for link in self.links.values():
                    if link.quiet_seconds > _FROZEN_SECONDS and (link.channel or link.sessions):
                        log.warning("a node is silent", extra={"url": link.address.url})
                        link.give_up()
            for session, _, since in list(self._waiting.values()):
                if self._beats - since >= _BEATS_TO_LINK and self._live():
                    self.place(session)
            seconds_with_none = 0 if self._live() else seconds_with_none + 1
            for session in self._sessions() if seconds_with_none else ():
                session.wait_a_second()
            if seconds_with_none > GIVE_UP_SECONDS:
                self.left = b""  # another node may have come and gone since
