"""A network between the browser and a test's server that can be slow, hold or lose the answers, or lead elsewhere."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue


class Relay:
    def __init__(self, port, *, round_trip=0.0):
        self.delay = round_trip / 2
        self.loses_answers = False
        self.holds_answers = False
        self.port = port
        """Where new connections lead. With None they lead nowhere."""
        self._ends = []
        self._door = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._door.getsockname()[1]}"

    def __enter__(self):
        _start(self._accept)
        return self

    def __exit__(self, *error):
        self.holds_answers = False
        _hang_up(self._door)
        self.cut()

    def cut(self):
        """Break every connection."""
        while self._ends:
            _hang_up(self._ends.pop())

    def _accept(self):
        while True:
            browser, _ = self._door.accept()
            try:
                self._join(browser)
            except OSError:
                _hang_up(browser)

    def _join(self, browser):
        if (port := self.port) is None:
            raise ConnectionRefusedError
        server = socket.create_connection(("127.0.0.1", port))
        self._ends += browser, server
        for source, target in (browser, server), (server, browser):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            wire = SimpleQueue()
            _start(self._read, source, wire, source is server)
            _start(self._write, target, wire)

    def _read(self, source, wire, answers):
        with suppress(OSError):
            while data := source.recv(65536):
                while answers and self.holds_answers:
                    time.sleep(0.01)
                if not (answers and self.loses_answers):
                    wire.put((time.monotonic() + self.delay, data))
        wire.put(None)

    def _write(self, target, wire):
        for due, data in iter(wire.get, None):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(data)
        _hang_up(target)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()


def _start(work, *arguments):
    def run():
        with suppress(OSError):
            work(*arguments)

    threading.Thread(target=run, daemon=True).start()
