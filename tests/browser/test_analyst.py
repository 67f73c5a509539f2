"""An analyst with a messy workbook, from the upload to an honest score and predictions."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.core.data.test_reading import workbook
from tests.driving import cell, settle, type_in_cells

ROWS, NOISE = 5000, 0.05
TYPO_ROW, UNLABELLED_ROWS = 41, [7, 300, 4000]


def customers(count, seed):
    random = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "Customer ID": [f"C{seed}{row:05}" for row in range(count)],
            "Plan": random.choice(["Basic", "Plus", "Premium"], count),
            "Months": random.integers(1, 37, count),
            "Monthly fee": random.uniform(10, 90, count).round(2),
            "Complaints": random.integers(0, 6, count),
            "Region": random.choice(["North", "South", "East", "West"], count),
        }
    )


def churns(rows):
    """The rule takes three questions, so the right depth is 3."""
    return (rows["Complaints"] >= 4) | ((rows["Plan"] == "Basic") & (rows["Months"] <= 18))


def as_typed(rows):
    rows = rows.astype(object)
    rows.loc[::17, "Plan"] = rows["Plan"][::17].str.lower()
    rows.loc[::23, "Plan"] = rows["Plan"][::23].str.upper() + " "
    rows.loc[::50, "Monthly fee"] = None
    rows.loc[::40, "Region"] = "N/A"
    return rows


def upload(page, name, rows):
    content = workbook(Export=[["Customer report"], [], list(rows), *rows.to_numpy().tolist()])
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)


def history():
    clean = customers(ROWS, seed=1)
    flipped = np.random.default_rng(3).random(ROWS) < NOISE
    rows = as_typed(clean.assign(Churned=np.where(churns(clean) ^ flipped, "Yes", "No")))
    rows.loc[TYPO_ROW, "Months"] = "1O"
    rows.loc[UNLABELLED_ROWS, "Churned"] = None
    return rows


def go_to(page, section, lesson):
    page.get_by_role("button", name=section).first.click()
    page.get_by_role("menuitem", name=lesson, exact=True).click()
    expect(page.get_by_role("heading", name=lesson, level=1)).to_be_visible()
    settle(page)


def see(page, *texts):
    for text in texts:
        expect(page.get_by_text(text)).to_be_visible()


def test_from_a_messy_workbook_to_an_honest_score_and_predictions(visit):
    page = visit()
    page.get_by_role("button", name="Upload").first.click()
    upload(page, "customers.xlsx", history())
    see(page, "Rows: 5,000; columns: 7.", "above the header: Customer report")
    see(page, "The target is Churned.", "Customer ID is left out.", "In Plan, spellings")

    page.get_by_role("link", name="Check the columns").click()
    see(page, "sort 4,996 rows into the 2 classes of Churned. Attributes it can ask about: 5.")
    see(page, "until they are corrected: 4.", "Row 8 has no value", "Row 42 of Months holds 1O")
    settle(page)
    assert [cell(page, 7, column).inner_text() for column in ("#", 0)] == ["8", "C100007"]
    type_in_cells(page, row=7, column=6, texts=["no"])
    see(page, "until they are corrected: 3.", "Row 301 has no value")
    settle(page)

    page.get_by_role("link", name="See the tree").click()
    expect(page.locator('[data-node="0"]')).to_contain_text("Complaints ≤ 3.5")
    settle(page)
    page.get_by_role("slider", name="Depth").press("End")
    see(page, "Overfitting.")
    settle(page)

    go_to(page, "Generalisation", "Train, dev, test")
    see(page, "It beats the baseline")
    page.get_by_role("radio", name="The recipe").click()
    see(page, "depth 3 has the lowest dev error", "The test set is sealed.")
    page.get_by_role("button", name="Use this setting everywhere").click()
    settle(page)
    page.get_by_role("button", name="Open the test set").click()
    see(page, "This is your first look at the test set")
    interval = page.get_by_text("with a 95% interval").inner_text()
    _score, _level, low, high = map(float, re.findall(r"([\d.]+)%", interval))
    # A tree that has found the rule errs only on the flipped labels.
    assert low < 100 * NOISE < high

    page.get_by_role("button", name="Predict a file").click()
    see(page, "Rows to predict")
    see(page, "The tree that the recipe chose on the dev rows. Depth 3,")
    new = customers(300, seed=2)
    upload(page, "new.xlsx", as_typed(new).iloc[:, ::-1])
    with page.expect_download() as download:
        page.get_by_role("button", name="Predictions as CSV").click()
    answers = pd.read_csv(download.value.path())
    assert answers["Customer ID"].tolist() == new["Customer ID"].tolist()
    assert (answers["Churned (predicted)"] == "Yes").tolist() == churns(new).tolist()


def test_an_ambiguous_second_file_can_be_settled(visit):
    page = visit("your_table")
    rows = pd.DataFrame({"weight": [1.1, 1.2, 2.1, 2.2], "size": ["small"] * 2 + ["large"] * 2})
    upload(page, "melons.xlsx", rows)
    see(page, "Rows: 4; columns: 2.")
    page.get_by_role("button", name="Predict a file").click()
    see(page, "Rows to predict")
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"name;weight\na;1,125\nb;2,250\n"}
    page.locator("input[type=file]").set_input_files(file)
    see(page, "Choose the decimal mark.")
    page.get_by_role("combobox", name="Decimal mark").click()
    page.get_by_role("option", name="1.234,5").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Predictions as CSV").click()
    assert pd.read_csv(download.value.path())["size (predicted)"].tolist() == ["small", "large"]
