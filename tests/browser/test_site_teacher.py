"""The site's class report, as a teacher uses it."""

import openpyxl
from playwright.sync_api import expect
from site_pupil import STARTING_MS, assert_accessible

from cramnim.cli import main
from tools.benchmark_report import invent_work


def drop(page, *paths):
    """As if dragged from the desktop."""
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 500, "data": data})


def test_dropped_work_gives_the_same_report_as_the_command(page, site_url, tmp_path):
    (folder := tmp_path / "12A" / "more").mkdir(parents=True)
    for path, name in (folder / "a.txt", "Ann Sample"), (tmp_path / "late.jsonl", "Bo Example"):
        path.write_text(invent_work(name, ["01"]), "utf-8")
    (tmp_path / "photo.jpg").write_bytes(b"not work")
    (tmp_path / "class.csv").write_text("Name\nAnn Sample\nZoë Other\n", "cp1252")
    book = openpyxl.Workbook()
    for row in ["Surname", "Forename"], ["Sample", "Ann"], ["Example", "Bo"], ["Late", "Cy"]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")

    page.goto(f"{site_url}teacher/")
    assert_accessible(page)
    page.get_by_label("Add work").set_input_files(tmp_path / "photo.jpg")
    expect(page.locator("#problem")).to_contain_text("no pupil's work", timeout=STARTING_MS)
    report = page.frame_locator("#report")
    drop(page, folder.parent, tmp_path / "class.csv")
    expect(report.locator(".tile").last).to_contain_text("Zoë Other", timeout=STARTING_MS)
    page.get_by_label("Class list").set_input_files(tmp_path / "class.xlsx")
    expect(report.locator("h1")).to_contain_text("1 pupil, 2 not handed", timeout=STARTING_MS)
    drop(page, tmp_path / "late.jsonl")  # this lands on the report itself
    expect(report.locator("h1")).to_contain_text("2 pupils, 1 not handed", timeout=STARTING_MS)

    report.get_by_label("Go over").check()
    expect(report.get_by_role("heading", name="questions to go over")).to_be_visible()
    assert "Sample" not in report.locator("body").inner_text() + page.locator("main").inner_text()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save mark book").click()
    given = [folder.parent, tmp_path / "late.jsonl", "--names", tmp_path / "class.xlsx"]
    assert main(["report", *map(str, given), "--output", str(tmp_path)]) == 0
    assert saved.value.path().read_bytes() == (tmp_path / "report.csv").read_bytes()
