from playwright.sync_api import expect

from tests.driving import settle, type_in_cells


def test_typed_probabilities_all_reach_the_expected_loss(visit):
    page = visit("loss")
    page.get_by_text("Expected loss", exact=True).click()
    settle(page)
    type_in_cells(page, row=0, column=2, texts=["1/4", "0.2"])
    # The predictions are wrong on the rows of probability 0.2, 0.05, 0.1 and 0.15.
    expect(page.get_by_text("The expected loss is 0.5.")).to_be_visible()
    page.get_by_text("中文").click()
    expect(page.get_by_text("期望损失为 0.5。")).to_be_visible()
