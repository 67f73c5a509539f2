"""A lecturer sets a homework, students answer it offline, and the lecturer marks it."""

import json
import zipfile

import openpyxl
from playwright.sync_api import expect

from tests.browser.parts import alert, button
from tests.driving import new_page, settle

PHONE = (360, 700)


def download(page, label, folder):
    with page.expect_download() as started:
        button(page, label).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def sign_in(page, number):
    page.get_by_label("学号").fill(number)
    button(page, "打开我的题目").click()


def test_a_homework_is_set_answered_and_marked(visit, browser, tmp_path):
    lecturer = visit("homework", language="zh")
    lecturer.get_by_role("textbox", name="每行一个学号").fill(
        "学号\t姓名\n0012\t张三\n0013\t李四\n0014\t王五"
    )
    button(lecturer, "生成作业").click()
    key, sheet = (download(lecturer, label, tmp_path) for label in ("自己留存", "发给学生"))
    assert "李四" not in sheet.read_text(encoding="utf-8")
    variant = json.loads(key.read_bytes())["variants"][0]
    schemes = [part["scheme"] for question in variant for part in question["parts"]]
    typed = [f"{scheme['answers'][0]:.3f}" for scheme in schemes]
    typed[3] = f"{schemes[3]['slips'][0]['value']:.1%}"

    student = new_page(browser, size=PHONE)
    student.context.set_offline(True)
    student.goto(sheet.as_uri())
    sign_in(student, "12")
    expect(student.get_by_role("alert")).to_contain_text("名单上没有")
    sign_in(student, " ００１２")
    boxes = student.locator("#paper input")
    boxes.first.fill("一半")
    boxes.nth(1).fill(typed[1])
    student.reload()
    expect(boxes.nth(1)).to_have_value(typed[1])
    expect(student.get_by_text("这不像一个数").filter(visible=True)).to_have_count(1)
    for place, text in enumerate(typed):
        boxes.nth(place).fill(text)
    assert student.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    first = download(student, "保存答卷文件", tmp_path)

    student.emulate_media(media="print")
    expect(student.get_by_role("table")).to_have_count(3)
    expect(student.get_by_role("button")).to_have_count(0)
    student.emulate_media(media="screen")
    button(student, "不是你").click()
    sign_in(student, "0013")
    expect(boxes.first).to_have_value("")
    with zipfile.ZipFile(tmp_path / "交来的.zip", "w") as archive:
        archive.write(download(student, "保存答卷文件", tmp_path), "李四.json")
        archive.writestr("照片.jpg", b"\xff\xd8")
    student.context.close()

    lecturer.get_by_text("批改答卷").click()
    (large := tmp_path / "录像.zip").write_bytes(bytes(51 * 2**20))
    files = [first, large, tmp_path / "交来的.zip", key]
    lecturer.locator("input[type=file]").set_input_files(files)
    expect(alert(lecturer, "已批改 2 份")).to_be_visible()
    expect(alert(lecturer, "未交")).to_contain_text("0014 王五")
    expect(lecturer.get_by_role("rowheader", name="交来的.zip/照片.jpg")).to_be_visible()
    expect(lecturer.get_by_role("rowheader", name="录像.zip")).to_have_count(1)
    settle(lecturer)
    marks = openpyxl.load_workbook(download(lecturer, "成绩（Excel）", tmp_path)).active
    assert list(marks.values)[1:] == [
        ("0012", "张三", 10, 6.67, 10, 26.67),
        ("0013", "李四", 0, 0, 0, 0),
        ("0014", "王五", None, None, None, None),
    ]
    feedback = zipfile.ZipFile(download(lecturer, "每位学生的反馈", tmp_path))
    assert "自然对数" in feedback.read("0012.html").decode()
