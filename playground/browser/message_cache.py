"""Keeps Streamlit from naming a large message that the browser has since thrown away.

With each request the browser lists the messages that it has kept, and the reply only names those.
But it drops each a few runs after its last use. On a slow line that can come before the reply, and
the page then stops for good. So only what was used of late is taken as kept; config.toml has the
browser keep it for longer.
"""

from collections.abc import Iterable

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

RUNS_TRUSTED = 2


class RecentMessages:
    """Those of one connection, by hash, with the number of runs that have ended since."""

    def __init__(self) -> None:
        self._ages: dict[str, int] = {}

    def note(self, message: ForwardMsg) -> None:
        if message.ref_hash or message.metadata.cacheable:
            self._ages[message.ref_hash or message.hash] = 0
        elif message.HasField("script_finished") and (
            message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        ):
            self._ages = {name: age + 1 for name, age in self._ages.items() if age < RUNS_TRUSTED}

    def among(self, hashes: Iterable[str]) -> list[str]:
        return [name for name in hashes if name in self._ages]
