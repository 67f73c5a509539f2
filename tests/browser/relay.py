"""A network between the browser and the app, on loopback, that can fail without a word."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """Bytes that travel in a direction named in `dead`, "up" or "down", vanish."""

    def __init__(self, address):
        self.port, self.dead, self._pairs = urlsplit(address).port, set(), []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def mend(self, server_knows=True):
        """The old connections break, and new ones work."""
        pairs, self._pairs, self.dead = self._pairs, [], set()
        for browser, server in pairs:
            if server_knows:
                _hang_up(server)
            _hang_up(browser)

    def close(self):
        _hang_up(self._listener)
        self._listener.close()
        self.mend()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, server = self._listener.accept()[0], socket.socket()
                if server.connect_ex(("127.0.0.1", self.port)):
                    browser.close()
                    server.close()
                    continue
                self._pairs.append((browser, server))
                for way in [(browser, server, "up"), (server, browser, "down")]:
                    threading.Thread(target=_carry, args=(*way, self.dead), daemon=True).start()


def _carry(source, sink, direction, dead):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            if direction not in dead:
                sink.sendall(data)
    if direction not in dead:
        _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
