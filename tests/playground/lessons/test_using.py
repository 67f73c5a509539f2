from playground.books.presets import PRESETS
from playground.workspace import sources
from tests.books import book_frame
from tests.lessons import open_lesson, page_text

MELONS = sources.from_example("melons")


def test_an_unseen_value_and_a_blank():
    row = {"脐部": "凹陷", "色泽": "blue"}
    text = page_text(open_lesson("using", MELONS.set({"using.row": row})))
    assert "**ripe**, with probability 75.0%" in text
    assert "color = blue was never seen" in text
    text = page_text(open_lesson("using", MELONS.set({"using.row": {"脐部": "凹陷"}}), "zh"))
    assert "留空的属性：色泽" in text


def test_a_word_where_a_number_belongs_can_be_mended():
    workspace = PRESETS["4.10"].make().set({"using.row": {"含糖率": "sweet"}})
    app = open_lesson("using", workspace)
    assert "sweet" in app.error[0].value
    next(box for box in app.text_input if box.label == "sugar").set_value("０．１").run()
    assert "**unripe**, with probability 100.0%" in page_text(app)


def test_wrong_test_rows_stay_sealed_for_each_tree():
    workspace = sources.from_example("iris").set({"using.view": "mistakes", "using.rows": "test"})
    app = open_lesson("using", workspace)
    assert not app.dataframe and not app.success
    app.press("Open the test set")
    assert len(app.dataframe[0].value) == 30
    assert not app.choose("using.pruning", "Pre-pruned").dataframe


def test_a_chinese_file_is_predicted_on_the_english_page():
    app = open_lesson("using", MELONS.set({"using.view": "second"}))
    content = book_frame("watermelon_2.0").to_csv(index=False).encode("gbk")
    app.upload("second", "瓜.csv", content)
    # Figure 4.5 fits its ten training rows and three of the seven others.
    assert "13/17" in app.success[0].value
    assert app.dataframe[-1].value.loc[0, ["ripe (predicted)", "色泽"]].tolist() == ["true", "青绿"]
    app.upload("second", "瓜.csv", b"a,b\n1,2\n")
    assert "lack columns" in app.error[0].value
