import subprocess
import sys

import pytest

from tests.driving import ROOT

FIT = """
import pandas as pd, core
from playground.widgets.learner_picker import other_learner
frame = pd.DataFrame({"x": range(30), "y": [f"class {row}" for row in range(30)]})
rows = core.Dataset.from_frame(frame, "y")
other_learner("forest", rows).fit(rows)
"""


@pytest.mark.slow
def test_a_class_for_each_row_leaves_the_log_empty():
    """In a process of its own, because pytest resets the filters of warnings."""
    run = subprocess.run([sys.executable, "-c", FIT], cwd=ROOT, capture_output=True, check=True)
    assert b"unique classes" not in run.stderr
