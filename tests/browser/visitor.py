"""Using a page as a person would."""

from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PICTURE = """() => JSON.stringify([
    [...document.querySelectorAll(".js-plotly-plot")].map((plot) => [
        ...plot.querySelectorAll(".point, .textpoint text, .shapelayer path, image, .annotation :is(text, rect)"),
    ].map((mark) => [
        mark.textContent, mark.style.fill, mark.style.stroke, mark.style.strokeWidth, mark.style.opacity,
        ...["d", "x", "y", "transform"].map((name) => mark.getAttribute(name)),
        mark.href?.baseVal, mark.closest(".annotation-text-g > g")?.getAttribute("transform"),
    ])),
    [...document.querySelectorAll(".readouts, .note, .sheet")].map((each) => each.textContent),
])"""
CLIPPED = """() => [...document.querySelectorAll(".note, .readouts :is(dt, dd), figcaption > *, .sheet .panel-area")]
    .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 4)
    .map((e) => e.textContent)"""


class Visitor:
    def __init__(self, page, address):
        self.page, self.address, self.faults = page, address, []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", self._watch)

    def _watch(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != urlsplit(self.address).hostname:
            self.faults.append(f"called {request.url}")

    def open(self, path):
        self.page.goto(f"{self.address}/{path}")
        return self.rest()

    def rest(self):
        """Wait until the page shows the frame of a finished rerun."""
        self.page.wait_for_selector(".stage[data-state=rest], .st-key-no-stage", timeout=60_000)
        self.page.wait_for_selector("[data-test-script-state=notRunning]", timeout=60_000)
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        return self

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def picture(self):
        return self.page.evaluate(PICTURE)

    def clipped(self):
        return self.page.evaluate(CLIPPED)

    def changed_from(self, before):
        """Wait for the picture to change and then to stand still, and return it."""
        self.page.wait_for_function(f"(before) => ({PICTURE})() !== before", arg=before)
        while (now := self.picture()) != before:
            before = now
            self.page.wait_for_timeout(500)
        return now

    def slider(self, label=""):
        return self.page.locator("[data-testid=stSlider]:visible:has(input:enabled)").filter(has_text=label).first

    def slider_share(self):
        return self.slider().locator("input").evaluate("({ value, min, max }) => (value - min) / (max - min)")

    def hold_slider(self, share, label=""):
        """Press the slider and move it to that share of its length, without letting go."""
        self.slider(label).scroll_into_view_if_needed()
        box, thumb = self.slider(label).bounding_box(), self.slider(label).locator("input").bounding_box()
        y = thumb["y"] + thumb["height"] / 2
        self.page.mouse.move(box["x"] + box["width"] / 2, y)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] * share, y, steps=5)

    def hold_handle(self, right, down, index=0):
        box = self.page.locator(".handle").nth(index).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=5)

    def release(self):
        before = self.page.url
        self.page.mouse.up()
        self.page.wait_for_url(lambda url: url != before)
        return self.rest()

    @contextmanager
    def touching(self, target):
        """Put a finger on the target and slide it towards the middle of the screen. It lifts when the block ends."""
        target.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
        box, before = target.bounding_box(), self.page.url
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        slider = target.evaluate("(element) => element.closest('[data-testid=stSlider]')?.getBoundingClientRect()")
        step = 9 if x < (slider["x"] + slider["width"] / 2 if slider else 195) else -9
        screen = self.page.context.new_cdp_session(self.page)
        for index in range(6):
            finger = {"x": x + step * index, "y": y - (0 if slider else 4 * index)}
            screen.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if index else "touchStart", "touchPoints": [finger]}
            )
        yield
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.page.wait_for_url(lambda url: url != before)

    def tab_to(self, selector):
        for _ in range(80):
            self.page.keyboard.press("Tab")
            if self.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def faults_of_access(self, within=".stage, .st-key-masthead"):
        found = Axe().run(self.page, context=within).response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], node["html"][:200]) for fault in serious for node in fault["nodes"]]
