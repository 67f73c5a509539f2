"""Print the figures of docs/performance.md. Name parts to run only those."""

import importlib
import sys

import pyarrow as pa
from threadpoolctl import threadpool_limits

USUAL_PARTS = (
    "peers",
    "features",
    "growth",
    "browser",
    "classroom",
    "hall",
    "large",
    "final_model",
    "homework",
)
PARTS = (*USUAL_PARTS, "long_class")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown part: {', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
pa.set_cpu_count(1)
for part in sys.argv[1:] or USUAL_PARTS:
    module = importlib.import_module(f"benchmarks.{part}")
    with threadpool_limits(1):
        module.run()
