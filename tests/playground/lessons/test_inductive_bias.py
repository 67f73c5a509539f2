from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.lessons import open_lesson, page_text

FIELD = sources.from_field(Harvest(size=200))


def test_the_four_rules_need_their_own_depths():
    text = page_text(open_lesson("inductive_bias", FIELD.set({"concepts.bits": 3})))
    assert [part[0] for part in text.split("Depth needed: **")[1:]] == list("1223")
