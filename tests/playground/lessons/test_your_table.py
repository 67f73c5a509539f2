import pytest

from tests.core.data.test_reading import CLEAN, MELON_CELLS, workbook
from tests.lessons import open_lesson, page_text


def labelled(elements, label):
    return next(element for element in elements if element.label == label)


def paste(app, text):
    return app.submit("pasted", text)


def choose(app, label, value):
    labelled(app.selectbox, label).set_value(value).run()


@pytest.fixture
def app():
    return open_lesson("your_table")


def test_what_was_understood_is_shown(app):
    paste(app, "Melons\n\n编号,size,ripe\n1,0.5,yes\n2,O.6,no\n3,,no\n4,0.8,Yes\n5,0.9,yes\n")
    text = page_text(app)
    for said in ("编号 is left out", "Row 2 of size", "Yes and yes"):
        assert said in text
    overview = next(d.value for d in app.dataframe if "Kind" in d.value)
    assert overview["Kind"].tolist() == ["Numbers", "Numbers", "Categories"]
    assert overview["Missing"].tolist() == [0, 1, 0]


def test_a_failed_import_changes_nothing_until_it_is_settled(app):
    before = app.workspace
    paste(app, "weight;ripe\n1,234;yes\n2,500;no\n")
    assert "unchanged" in app.error[0].value and app.workspace is before
    choose(app, "Decimal mark", "1.234,5")
    assert app.workspace.table.frame["weight"].tolist() == [1.234, 2.5]


def test_pasted_text_is_never_a_path(app, tmp_path):
    (tmp_path / "private.csv").write_text(CLEAN, encoding="utf-8")
    assert "no table here" in paste(app, str(tmp_path / "private.csv")).error[0].value


def test_another_sheet_can_be_chosen_after_one_fails(app):
    content = workbook(Melons=MELON_CELLS, Empty=[], Small=[["a", "b"], [1, "p"]])
    app.file_uploader[0].upload("book.xlsx", content).run()
    choose(app, "Sheet", "Empty")
    assert app.error and len(app.workspace.table) == 6
    choose(app, "Sheet", "Small")
    assert list(app.workspace.table.frame) == ["a", "b"]


def test_target_task_and_positive_class(app):
    paste(app, CLEAN)
    choose(app, "Positive class", "否")
    assert app.workspace.settings.positive == "否"
    choose(app, "Task", "Regression")
    assert "no row to learn from" in app.notices[-1] and app.workspace.settings.task is None
    choose(app, "Target", "密度")
    assert "predict the number 密度 for 5 rows" in page_text(app)


def test_columns_can_be_renamed_retyped_added_and_left_out(app):
    paste(app, CLEAN)
    labelled(app.multiselect, "Columns left out").set_value(["密度"]).run()
    choose(app, "Column", "密度")
    labelled(app.radio, "Kind").set_value("Categories").run()
    labelled(app.text_input, "Name").set_value("色泽").run()
    assert "already a column" in app.notices[-1]
    labelled(app.text_input, "Name").set_value("density").run()
    app.submit("new column", "sugar")
    settings = app.workspace.settings
    assert list(app.workspace.table.frame) == ["色泽", "敲声", "density", "sugar", "好瓜"]
    assert (settings.ignore, settings.kinds) == (("density",), {"density": "category"})


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("y\na\nb\n", 2),
        ("x,y\n1,a\n", 1),
        ("x,x,\n1,2,a\n3,4,a\n", 2),
        ("x,y\ninf,a\n-inf,b\n1,\n", 3),
        ("Use,Kind\n![x](y),$5 *or* $6\n{0},%{y}\n", 2),
    ],
)
def test_awkward_tables_open_without_a_traceback(text, rows, language):
    app = paste(open_lesson("your_table", language=language), text)
    assert len(app.workspace.table) == rows
