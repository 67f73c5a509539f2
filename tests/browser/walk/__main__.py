"""A long walk: python -m tests.browser.walk GESTURES [FIRST SEED [LESSON ...]]"""

import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

from playground.workspace.declared import CONTROLS
from tests.browser.walk.walker import Walker
from tests.driving import launch

GESTURES_A_SEED = 125

wanted, seed = map(int, [*sys.argv[1:], 0][:2])
counts, touched, failures = Counter(), Counter(), []
with sync_playwright() as playwright:
    browser = launch(playwright)
    while counts.total() < wanted:
        folder = Path(tempfile.mkdtemp(prefix=f"walk-{seed}-"))
        walker = Walker(browser, folder, seed, lessons=sys.argv[3:])
        walker.touched = touched
        try:
            with walker:
                walker.walk(min(GESTURES_A_SEED, wanted - counts.total()))
        except Exception as error:
            traceback.print_exception(error, file=sys.stdout)
            failures.append(seed)
        counts += walker.counts
        print(f"Seed {seed}: {walker.counts.total()} gestures; see {folder}", flush=True)
        seed += 1
print(f"{counts.total()} gestures: {dict(counts)}")
print(
    "Never moved:", [n for n in CONTROLS if not any(t.startswith(n.rstrip("*")) for t in +touched)]
)
sys.exit(f"Failed seeds: {failures}" if failures else 0)
