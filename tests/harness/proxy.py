"""A loopback proxy that loses things."""

import socket
import threading
import time
from contextlib import suppress


class Proxy:
    def __init__(self, upstream, news=b""):
        """`upstream()` gives a unix socket's path, a loopback port, or None while nothing is there.

        `news` is in the replies that hurt most to lose: those that say that something has been done.
        """
        self._upstream, self._news = upstream, news
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._open, self._lock = set(), threading.Lock()
        self._to_drop = self.dropped = 0
        self.delay = 0
        """Seconds by which each reply is late."""
        threading.Thread(target=self._accept, daemon=True).start()

    def drop_replies(self, count):
        """Each of the next `count` replies with news is lost, whole or from the middle, with its connection."""
        self._to_drop = count

    def cut(self):
        for connection in list(self._open):
            _hang_up(connection)

    def close(self):
        _hang_up(self._listener)
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._relay, args=[self._listener.accept()[0]], daemon=True).start()

    def _relay(self, near):
        with near, suppress(OSError), self._connect() as far:
            near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._open.add(near)
            requests = threading.Thread(target=_pump, args=(near, far, lambda data: data), daemon=True)
            requests.start()
            _pump(far, near, self._what_arrives)
            requests.join()
        self._open.discard(near)

    def _connect(self):
        if (place := self._upstream()) is None:
            raise ConnectionRefusedError
        if isinstance(place, int):
            far = socket.create_connection(("127.0.0.1", place))
            far.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return far
        far = socket.socket(socket.AF_UNIX)
        if far.connect_ex(str(place)):
            far.close()
            raise ConnectionRefusedError
        return far

    def _what_arrives(self, reply):
        if self.delay:
            time.sleep(self.delay)
        with self._lock:
            if not self._to_drop or self._news not in reply:
                return reply
            self._to_drop, self.dropped = self._to_drop - 1, self.dropped + 1
            return reply[: len(reply) // 2 if self.dropped % 2 else 0]


def _pump(source, sink, what_arrives):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(arrived := what_arrives(data))
            if len(arrived) < len(data):
                break
    _hang_up(source)
    _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
