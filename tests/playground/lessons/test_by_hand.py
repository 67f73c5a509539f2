from playground.books.presets import PRESETS
from tests.lessons import open_lesson, page_text


def click(app, label):
    return page_text(app.press(label))


def test_growing_by_hand_with_undo():
    app = open_lesson("by_hand", PRESETS["4.4"].make())
    assert "**Worse by 0.272.** color scores 0.108" in click(app, "Split on color")
    assert "Worse" not in click(app, "Undo split")
    assert "**The best question.** Nothing beats texture" in page_text(
        app.choose("by_hand.attribute", "texture").press("Split on texture")
    )
    assert app.table[0].value["Train error"].tolist() == ["**17.6%**", "17.6%", "0.0%"]
    app.choose("by_hand.attribute", "surface")
    assert "a tie.** surface and root both score 0.458" in click(app, "Split on surface")
    while app.buttons("Let the algorithm choose"):
        text = click(app, "Let the algorithm choose")
    assert "No leaf is left to split" in text
    assert app.table[0].value["Train error"].iloc[0] == "**0.0%**"


def test_moves_survive_translation_and_moves_that_cannot_be_made_are_passed_over():
    moves = [
        [[], "纹理", "清晰"],
        [[0], "密度", 9.0],
        [[1], "gone", None],
        [[7], "色泽", None],
    ]
    workspace = PRESETS["4.8"].make().set({"algorithm": "cart", "by_hand.binary": moves})
    app = open_lesson("by_hand", workspace, "zh")
    assert app.table[0].value.iloc[0, 0] == "**1**"
    assert "纹理 = 清晰" in page_text(app)
