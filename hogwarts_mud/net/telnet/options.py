"""Which options are in force at one end, kept as in RFC 1143 so that no exchange can loop."""

from collections import Counter, deque
from collections.abc import Callable

from hogwarts_mud.net.telnet.wire import IAC

MOST_ANSWERS = 32  # about one option, for a client that keeps asking


class Options:
    def __init__(self, send: Callable[[bytes], None], yes: int, no: int, *accepted: int) -> None:
        self._send, self._verbs, self._accepted = send, {True: yes, False: no}, set(accepted)
        self._on: set[int] = set()
        self._answers: Counter[int] = Counter()
        self.pending: dict[int, deque[bool]] = {}  # requests not yet answered, the oldest first

    def __contains__(self, option: int) -> bool:
        return option in self._on

    def is_wanted(self, option: int) -> bool:
        return self.pending[option][-1] if option in self.pending else option in self._on

    def want(self, option: int, on: bool = True) -> None:
        """Asks for an option on or off, without waiting for earlier answers, which may not come."""
        (self._accepted.add if on else self._accepted.discard)(option)
        if self.is_wanted(option) != on:
            self.pending.setdefault(option, deque(maxlen=MOST_ANSWERS)).append(on)
            self._on.discard(option)
            self._send(bytes([IAC, self._verbs[on], option]))

    def receive(self, option: int, on: bool) -> bool:
        """Takes the other end's yes or no, and returns True if the option has just come on."""
        if requests := self.pending.get(option):
            on &= requests.popleft()
            if not on and requests and not requests[0]:
                requests.popleft()  # it is off already, so that will get no answer
            if requests:
                return False
            del self.pending[option]
        elif on == (option in self._on):
            return False
        elif self._answers[option] < MOST_ANSWERS:
            self._answers[option] += 1
            on &= option in self._accepted
            self._send(bytes([IAC, self._verbs[on], option]))
        else:
            on = False
        (self._on.add if on else self._on.discard)(option)
        return on
