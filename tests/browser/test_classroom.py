"""Presenting, sharing, embedding and saving."""

import io
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

from scenes.playground import SCENE

pytestmark = pytest.mark.browser


def test_a_clicker_steps_through_question_settings_and_answer_even_after_a_drag(visit):
    visitor = visit()
    page, first = visitor.page, SCENE.experiments[0]
    banner = page.locator(".st-key-presenting")
    page.get_by_role("button", name="Present").click()
    expect(banner).to_be_visible()
    expect(page.get_by_text("Try this")).to_be_hidden()
    visitor.rest().hold_slider(0.2)
    visitor.release().page.keyboard.press("ArrowRight")
    expect(banner).to_contain_text(first.question)
    assert visitor.rest().link == {"present": "on", "slide": "1"}
    page.keyboard.press("PageDown")
    expect(page.locator(".note")).to_contain_text("Oscillating")
    expect(banner).to_contain_text(first.question)
    page.keyboard.press("PageDown")
    expect(banner).to_contain_text(SCENE.answer(first))
    page.keyboard.press("PageUp")
    expect(banner).to_contain_text(first.question)
    page.keyboard.press("f")
    expect(page.locator(".st-key-aside")).to_contain_text("With the numbers")
    page.keyboard.press("c")
    expect(page.locator(".st-key-aside")).to_contain_text("def gradient_descent")
    page.keyboard.press("Escape")
    expect(page.get_by_text("Try this")).to_be_visible()
    assert visitor.rest().link == SCENE.link(SCENE.start(**first.settings))


@pytest.mark.parametrize(("width", "height", "type_size"), [(1024, 768, 16), (1920, 1080, 22)])
def test_presenter_mode_fills_the_screen_with_large_type(visit, width, height, type_size):
    page = visit("?present=on&slide=3", viewport={"width": width, "height": height}).page
    stage, controls = page.locator(".stage").bounding_box(), page.locator(".st-key-controls").bounding_box()
    assert stage["width"] * stage["height"] > 0.6 * width * height
    assert max(box["y"] + box["height"] for box in (stage, controls)) <= height
    assert page.locator(".xtick text").first.bounding_box()["height"] >= type_size


def test_the_shared_link_restores_the_screen_and_owns_up_to_loopback(visit):
    visitor = visit("?data=drawn&step=7&view=curve&points=1_1_1~0_-1_0~2_2_0")
    visitor.page.get_by_role("button", name="Share").click()
    shared = visitor.page.locator(".st-key-shared")
    expect(shared.get_by_alt_text("QR code of the link")).to_be_visible()
    expect(shared).to_contain_text("only works on this computer")
    link = shared.get_by_test_id("stCode").first.inner_text().strip()
    assert visit(link.removeprefix(visitor.address + "/")).picture() == visitor.picture()


def test_a_page_works_in_the_frame_of_another_site(browser, server):
    class Course(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(f'<html><iframe src="{server}/?embed=true" width="1100" height="720"></iframe>'.encode())

    with HTTPServer(("127.0.0.1", 0), Course) as site, browser.new_page() as page:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        page.goto(f"http://localhost:{site.server_port}")
        framed = page.frame_locator("iframe")
        framed.get_by_role("button", name="Play", exact=True).click()
        expect(framed.locator(".stage[data-state=live] .note")).to_contain_text("How it ends")
        page.close()
        site.shutdown()


def test_a_figure_saves_as_png_and_svg(visit):
    page = visit().page
    files = {}
    for kind in ("PNG", "SVG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Save this figure as {kind}").first.click()
        assert download.value.suggested_filename == f"probability-of-responds.{kind.lower()}"
        files[kind] = download.value.path().read_bytes()
    assert all(part in files["SVG"] for part in (b"EGFR", b"Probability of", b"data:image/png"))
    picture = Image.open(io.BytesIO(files["PNG"])).convert("RGB")
    red, _, blue = picture.getpixel((picture.width * 0.2, picture.height * 0.75))
    assert picture.width > 1000
    assert red > blue + 40
