"""Every drag, click and cold visit in a real browser, beside the baseline: `python -m benchmarks.pages [page ...]`.

A drag's score is its redraws a second over its bar. The bar is two thirds of the baseline's rate, or a third if the
drag changes the data; a control with few steps need only follow four fifths of its own moves. Below 1 is a miss.
A shared machine's speed drifts within seconds. So each drag has a baseline of its own, and one that comes near its bar
is made three times, for the median.
"""

import math
import statistics
import sys
import time
from functools import partial
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

import scenes
from benchmarks import drags
from benchmarks.load import BASELINE
from tests.servers import launch, serving
from ui.course import HOME, TITLES

FIGURE = ".js-plotly-plot .main-svg, .sheet"
SLIDERS = "[data-testid=stSlider]:visible:has(input:enabled)"
FOLDS = ".st-key-controls [data-testid=stPopoverButton]"
SAMPLING = ("size", "noise", "balance", "seed")
"""These settings draw new rows, whether or not a view shows them as points."""
NEAR = 1.15
COUNT_RETRACES = """() => {
  window.retraces = 0;
  document.querySelectorAll(".js-plotly-plot").forEach((plot) => {
    const places = () => JSON.stringify(plot.data.map(({ x, y }) => [x, y]));
    let last = places();
    for (const event of ["plotly_react", "plotly_transitioning"]) {
      plot.removeAllListeners(event);
      plot.on(event, () => (window.retraces += last !== (last = places())));
    }
  });
}"""
TIME_TO_REDRAW = """([event, patience]) => {
  window.redrawn = new Promise((done) => addEventListener(event, () => {
    const start = performance.now();
    new MutationObserver((records) => records.some(({ target }) => target.closest?.(".js-plotly-plot, .sheet"))
      && requestAnimationFrame(() => done(performance.now() - start)))
      .observe(document.body, { subtree: true, attributes: true, childList: true });
    setTimeout(() => done(null), patience);
  }, { capture: true, once: true }));
}"""


def settle(page, address=None):
    if address:
        page.goto(address)
    page.wait_for_selector(FIGURE, timeout=60_000)
    page.wait_for_timeout(100)
    page.wait_for_selector("[data-test-script-state=notRunning]", timeout=60_000)
    page.wait_for_timeout(100)


def cold_visit(browser, address):
    """Milliseconds to the first figure, with an empty browser cache: the best of two."""
    times = []
    for _ in range(2):
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            page, start = context.new_page(), time.perf_counter()
            page.goto(address, wait_until="commit")
            page.wait_for_function(f"document.querySelector('{FIGURE}')", timeout=60_000)
            times.append(1000 * (time.perf_counter() - start))
    return min(times)


def click(page, target, **options):
    """Milliseconds from the release of the button to a changed figure, or None if the figure stays as it is."""
    page.evaluate(TIME_TO_REDRAW, ["pointerup", 4000])
    target.click(**options)
    waited = page.evaluate("window.redrawn")
    settle(page)
    return waited


def stock_times(browser, page, address):
    """The stock page's times for a click and for a cold visit."""
    settle(page, address)
    track = page.locator(SLIDERS).bounding_box()
    places = [{"x": share * track["width"], "y": 0.62 * track["height"]} for share in (0.2, 0.8, 0.3, 0.7, 0.4)]
    clicked = statistics.median(click(page, page.locator(SLIDERS), position=place) for place in places)
    return clicked, cold_visit(browser, address)


def drags_of(page, address, with_folds):
    """A function for each slider, handle and play button of one view, which drags it."""
    settle(page, address)
    address = page.url
    jobs = [(drags.slider, SLIDERS, index) for index in range(page.locator(SLIDERS).count())]
    jobs += [(drags.handle, ".handle", index) for index in range(page.locator(".handle").count())]
    if page.locator(".playbar:visible").count():
        jobs.append((lambda page, _: drags.play(page), ".playbar", 0))
    folds = page.locator(FOLDS)
    for fold in range(folds.count() if with_folds else 0):
        folds.nth(fold).click()
        settle(page)
        folded = f"[data-testid=stPopoverBody] {SLIDERS}"
        jobs += [(drags.slider, folded, index, fold) for index in range(page.locator(folded).count())]
        page.keyboard.press("Escape")
        settle(page)
    return [partial(one_drag, page, address, *job) for job in jobs]


def one_drag(page, address, drag, selector, index, fold=None):
    """From the view's defaults. Returns the control's name, its rates, and whether it moved the points."""
    while page.url != address:
        page.go_back()
        settle(page)
    if fold is not None:
        page.locator(FOLDS).nth(fold).click()
        settle(page)
    target = page.locator(selector).nth(index)
    name = target.evaluate("(e) => e.querySelector('label')?.innerText ?? e.ariaLabel?.split('.')[0] ?? 'Play'")
    page.evaluate(COUNT_RETRACES)
    result = drag(page, target)
    retraces = page.evaluate("window.retraces") > result["redraws"] * drags.SECONDS / 2
    if fold is not None:
        page.keyboard.press("Escape")
    for pause in page.get_by_role("button", name="Pause").element_handles():
        pause.click()
    settle(page)
    return name.strip(), result, retraces


def scored(drag, beside, of_data):
    """A drag's score, and a line about it. One that changes only readouts has no score."""
    control, result, retraces = drag()
    if not result["moves"] and not result["redraws"]:
        return math.inf, f"{control} changes no figure here"
    rate, data = drags.slider(beside, beside.locator(SLIDERS))["redraws"], retraces or control in of_data
    settle(beside)
    bar = rate / 3 if data else rate * 2 / 3
    bar = min(bar, 0.8 * result["moves"] or 1) if result["stepwise"] else bar
    panels = " ".join(f"{each:.0f}" for each in result["panels"])
    rates = f"{result['redraws']:.0f}/s of {result['moves']:.0f} moves (panels {panels}; baseline {rate:.0f})"
    return result["redraws"] / bar, f"{control}  {rates}{' data' * data}"


def click_times(page, address):
    """Each view's button, then the next option of each picker in sight."""
    settle(page, address)
    views = page.locator(".st-key-toolbar [data-testid=stButtonGroup] button")
    times = [click(page, views.nth(index)) for index in range(views.count() - 1, -1, -1)]
    others = page.locator(".st-key-controls [data-testid=stButtonGroup] button:enabled:not([aria-checked=true])")
    if others.count():
        times.append(click(page, others.first))
    for picker in page.locator(".st-key-controls [data-testid=stSelectbox] input:enabled").all():
        settle(page, address)
        picker.click()
        times.append(click(page, page.locator("[role=option]:not([aria-selected=true])").first))
    return [each for each in times if each]


def main(names):
    with sync_playwright() as playwright, serving() as (server, _), serving(cwd=BASELINE) as (baseline, _):
        browser = launch(playwright)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.add_init_script(drags.COUNT_REPLIES)
        beside = browser.new_page(viewport=page.viewport_size)
        settle(beside, baseline)
        for name in names:
            stock_click, stock_visit = stock_times(browser, page, f"{baseline}/?stock=1")
            address, scene = f"{server}/{'' if name == HOME else name}", scenes.find(name)
            cold, clicks = cold_visit(browser, address), click_times(page, address)
            print(
                f"{name}: cold {cold:.0f} ms ({cold / stock_visit:.2f} of stock); clicks median "
                f"{statistics.median(clicks):.0f} ms ({statistics.median(clicks) / stock_click:.2f}), "
                f"worst {max(clicks):.0f} ms ({max(clicks) / stock_click:.2f})"
            )
            start = scene.start()
            for view in scene.kind("view", start).options if hasattr(start, "view") else [""]:
                link = urlencode(scene.link(scene.start(view=view))) if view else ""
                of_data = [kind.label for each, kind in scene.kinds(start).items() if each in SAMPLING]
                for drag in drags_of(page, f"{address}?{link}".rstrip("?"), not link):
                    tries = [scored(drag, beside, of_data)]
                    tries += [scored(drag, beside, of_data) for _ in range(2 if tries[0][0] < NEAR else 0)]
                    score, words = statistics.median_low(tries)
                    spread = f" [{min(tries)[0]:.2f} to {max(tries)[0]:.2f}]" * (len(tries) > 1)
                    print(f"  {score:4.2f}  {name}/{view}: {words}{spread}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [name for name in TITLES if name in scenes.NAMES])
