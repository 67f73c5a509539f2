"""A network between the browser and the app that can be slowed, frozen and cut."""

import contextlib
import socket
import threading


class Relay:
    def __init__(self, port):
        self.target = port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.to_server, self.to_browser = threading.Event(), threading.Event()
        self.streams = []
        self.release()
        threading.Thread(target=self._accept, daemon=True).start()

    def hold_replies(self):
        self.to_browser.clear()

    def freeze(self):
        self.to_browser.clear()
        self.to_server.clear()

    def release(self):
        self.to_browser.set()
        self.to_server.set()

    def cut(self, server_knows=True):
        """Whatever was held back is lost."""
        for browser, server in self.streams:
            for end in (browser, server) if server_knows else (browser,):
                with contextlib.suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)
        if server_knows:
            self.streams.clear()
        else:
            # The old line stays frozen, and so stays open at the server.
            self.to_server = threading.Event()
        self.release()

    def close(self):
        self.listener.close()
        self.cut()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                browser, _address = self.listener.accept()
                threading.Thread(target=self._connect, args=(browser,), daemon=True).start()

    def _connect(self, browser):
        with (
            contextlib.suppress(OSError),
            browser,
            socket.create_connection(("127.0.0.1", self.target)) as server,
        ):
            # Only the WebSocket is meddled with: scripts and fonts still load.
            is_stream = b"/_stcore/stream" in browser.recv(200, socket.MSG_PEEK)
            for end in (browser, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.streams += [(browser, server)] * is_stream
            back = (server, browser, is_stream and self.to_browser)
            threading.Thread(target=_carry, args=back, daemon=True).start()
            _carry(browser, server, is_stream and self.to_server)


def _carry(source, destination, gate):
    with contextlib.suppress(OSError):
        while data := source.recv(2**16):
            if gate:
                gate.wait()
            destination.sendall(data)
    with contextlib.suppress(OSError):
        destination.shutdown(socket.SHUT_RDWR)
