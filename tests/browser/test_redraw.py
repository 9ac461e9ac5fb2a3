"""A figure is redrawn piece by piece during a drag. That must be cheap, and must end as a whole drawing would."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

COUNT_WHOLE_REDRAWS = """() => {
  window.wholes = 0;
  document.querySelector(".js-plotly-plot").on("plotly_afterplot", () => (window.wholes += 1));
}"""


def sweep(visitor, label, shares=(0.95, 0.05, 0.35)):
    """There and back in one hold, so that marks come and go on the way."""
    visitor.hold_slider(0.5, label)
    box = visitor.slider(label).bounding_box()
    y = visitor.slider(label).locator("input").bounding_box()["y"]
    for share in shares:
        before = visitor.picture()
        visitor.page.mouse.move(box["x"] + share * box["width"], y, steps=8)
        live = visitor.changed_from(before)
    return live


def saved(visitor):
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Save this figure as SVG").first.dispatch_event("click")
    marks_and_words = r'<path [^>]*?\b(?:d|transform)="[^"]*"|(?<=>)[^<]+(?=</text>)'
    return re.findall(marks_and_words, download.value.path().read_text("utf-8"))


@pytest.mark.parametrize(
    ("path", "fold", "label"),
    [
        ("", "Data options", "Noise"),
        ("", "Data options", "Rows"),
        ("threshold", None, "Share that default"),
        ("newton", None, "Starting weight"),
        ("boundary?view=surface", None, "Turn"),
    ],
)
def test_a_dragged_figure_is_shown_and_saved_as_a_fresh_one_is(visit, path, fold, label):
    visitor = visit(path)
    if fold:
        visitor.page.get_by_role("button", name=fold).click()
    live = sweep(visitor, label)
    file = saved(visitor.release())
    visitor.page.reload()
    assert visitor.rest().picture() == live
    assert saved(visitor) == file


@pytest.mark.parametrize("label", ["Threshold", "Share that default"])
def test_moving_marks_or_points_does_not_redraw_the_whole_plot(visit, label):
    visitor = visit("threshold")
    visitor.page.evaluate(COUNT_WHOLE_REDRAWS)
    sweep(visitor, label)
    assert visitor.page.evaluate("window.wholes") == 0


def test_hover_tells_where_a_moved_point_is_now(visit):
    visitor = visit("?data=drawn&points=0_0_1~-3_0_0~1_1_0~2_-1_1~-1_1_1")
    box = visitor.page.locator(".nsewdrag").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.down()
    visitor.page.mouse.move(x + 30, y + 90, steps=5)
    moved = float(visitor.release().link["points"].split("_")[0])
    visitor.page.mouse.move(x + 31, y + 90, steps=3)
    expect(visitor.page.locator(".hovertext")).to_contain_text(f"x₁: {moved:g}")
    assert moved > 0.3
