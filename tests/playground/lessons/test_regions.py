from xml.etree import ElementTree

import pandas as pd

import core
from core.induction.plane import Axis
from playground.lessons.regions.figures import Plot


def test_users_words_stay_text_in_the_regions():
    frame = pd.DataFrame({"<script>": [0.0, 1], "a&b": [1.0, 0], "y": ["<b>", "]]>"]})
    data = core.Dataset.from_frame(frame, "y")
    plot = Plot(data, data, *map(Axis.around, data.columns), data.schema.classes)
    for picture in plot.tree_pictures(core.grow(data)):
        assert {"<script>", "a&b"} <= set(ElementTree.fromstring(picture).itertext())
