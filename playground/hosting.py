"""Serving a course behind nginx: several app processes on loopback, and one store."""

import re
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from playground.workspace.arrival import BROWSER_COOKIE

_NGINX = """\
# In nginx's http block. A browser always reaches the same process.
upstream watermelon_{port} {{
    hash $cookie_{cookie} consistent;
{servers}
}}

# In the server block of {host}.
location ^~ {path}/ {{
    proxy_pass http://watermelon_{port};
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header X-Forwarded-Proto $scheme;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection $http_connection;
    proxy_read_timeout 1h;
    client_max_body_size {body}m;
}}
"""


@dataclass(frozen=True)
class Site:
    """Where visitors find the app. `path` is empty, or begins but does not end with a slash."""

    host: str
    path: str

    @classmethod
    def at(cls, address: str) -> Site:
        parts = urlsplit(address)
        is_plain = re.fullmatch(r"(/[\w.~-]+)*/?", parts.path, re.ASCII) and not parts.query
        if not (parts.scheme in ("http", "https") and parts.hostname and is_plain):
            raise ValueError(address)
        return cls(parts.hostname, parts.path.rstrip("/"))

    @property
    def settings(self) -> dict[str, str]:
        return {
            "server.allowedHosts": self.host,
            "browser.serverAddress": self.host,
            "server.baseUrlPath": self.path,
            "server.headless": "true",
            # It would name the port of one process, which visitors cannot reach.
            "logger.hideWelcomeMessage": "true",
        }

    def nginx(self, ports: Sequence[int], upload_mb: int) -> str:
        servers = "\n".join(f"    server 127.0.0.1:{port};" for port in ports)
        return _NGINX.format(
            **vars(self), port=ports[0], servers=servers, cookie=BROWSER_COOKIE, body=upload_mb + 1
        )


def run_together(commands: Sequence[Sequence[str]]) -> int:
    """Until one of them ends, so that whatever restarts this process restarts them all."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    processes = [subprocess.Popen(command) for command in commands]
    try:
        while all(process.poll() is None for process in processes):
            time.sleep(0.5)
        return 1
    except KeyboardInterrupt:
        return 0
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.wait()
