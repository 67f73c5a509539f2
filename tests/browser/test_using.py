import io
import json

import pandas as pd
from playwright.sync_api import expect

import core
from tests.driving import settle


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").filter(has_text=name).locator(
            "button"
        ).first.click()
    return download.value.path().read_bytes()


def test_ask_about_a_new_colour_then_take_the_tree_and_its_predictions(visit):
    page = visit("using", language="zh")
    colour = page.get_by_role("combobox", name="色泽")
    colour.click()
    colour.fill("蓝色")
    colour.press("Enter")
    expect(page.get_by_text("训练时从未见过 色泽 = 蓝色")).to_be_visible()
    expect(page.get_by_text("概率为 75.0%")).to_be_visible()

    page.get_by_role("radio", name="下载").click()
    settle(page)
    assert downloaded(page, "规则").decode().startswith("如果 脐部 = 凹陷 且 色泽 = 青绿 那么")
    page.get_by_role("radio", name="JSON").click()
    assert json.loads(downloaded(page, "JSON"))["nodes"][0]["attribute"] == "脐部"
    names = {}
    page.get_by_role("radio", name="脚本（含数据）").click()
    exec(downloaded(page, "含数据"), names)
    assert names["tree"].depth == 2
    assert core.load_model(downloaded(page, "模型文件")).tree.to_dict() == names["tree"].to_dict()
    assert "<h1>预测 好瓜 的决策树</h1>" in downloaded(page, "报告").decode()

    page.get_by_role("radio", name="批量预测").click()
    settle(page)
    rows = "脐部,色泽,根蒂,纹理\n平坦,青绿,,\n凹陷,乌黑,,\n".encode("utf-8-sig")
    upload = {"name": "新瓜.csv", "mimeType": "text/csv", "buffer": rows}
    page.locator("input[type=file]").set_input_files(upload)
    answers = pd.read_csv(io.BytesIO(downloaded(page, "CSV")))
    assert answers["好瓜 (预测)"].tolist() == ["否", "是"]


def test_a_click_on_a_node_opens_its_pruning_decision(visit):
    page = visit("pruning")
    page.locator('[data-node="0"]').nth(1).click()
    expect(page.get_by_text("the whole tree scores 3/7 = 42.9%, and with")).to_be_visible()
