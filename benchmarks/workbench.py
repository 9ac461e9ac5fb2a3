"""The page for one's own data in a real browser, at a usual size and at ten times that: each view and each download.

`python -m benchmarks.workbench [rows ...]`. A ratio of 10 is linear growth.
"""

import sys
import time

from playwright.sync_api import sync_playwright

from benchmarks.load import spreadsheet
from benchmarks.pages import TIME_TO_REDRAW, click
from scenes.data.settings import VIEWS
from tests.browser.files import download, upload
from tests.browser.visitor import Visitor
from tests.servers import launch, serving


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - start)


def measure(page, address, rows):
    visitor = Visitor(page, address).open("data")
    page.evaluate(TIME_TO_REDRAW, ["change", 120_000])
    upload(visitor, spreadsheet(rows, rows))
    times = {"Upload to first figure": page.evaluate("window.redrawn")}
    for label in VIEWS.values():
        times[f"View: {label}"] = click(page, page.locator(".st-key-toolbar").get_by_text(label, exact=True))
    for name in ("predictions", "report", "script", "notebook", "exercise"):
        times[f"Download: {name}"] = timed(download, visitor, name)
    return times


def main(sizes):
    with sync_playwright() as playwright, serving() as (address, _):
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 720})
        measure(page, address, 100)
        columns = [measure(page, address, rows) for rows in sizes]
    print("| Work (ms) |", " | ".join(f"{rows:,} rows" for rows in sizes), "| Ratio |")
    print("|---" + "|--:" * (len(sizes) + 1) + "|")
    for work in columns[0]:
        times = [column[work] or float("nan") for column in columns]
        print(f"| {work} |", " | ".join(f"{each:,.0f}" for each in times), f"| {times[-1] / times[0]:.1f} |")


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [10_000, 100_000])
