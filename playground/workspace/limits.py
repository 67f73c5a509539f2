"""What one visitor may take of the server. `launch` sets these for each process that it starts."""

import os

STORAGE_MB, HEAVY_JOBS = "WATERMELON_STORAGE_MB", "WATERMELON_HEAVY_JOBS"


def limit(name: str) -> int | None:
    return int(os.environ.get(name, 0)) or None
