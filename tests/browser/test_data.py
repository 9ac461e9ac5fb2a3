import io
import os
import sys
import time

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect

from scenes.data.settings import VIEWS
from tests.browser.files import choose, download, predictions, show, upload
from tests.browser.network import SlowNetwork
from tests.scenes.test_data import TRIAL
from tests.servers import serving

pytestmark = pytest.mark.browser
OURS = ".stage, .st-key-masthead, .st-key-choices, .st-key-tools, .st-key-below"
MADE = "[id^=made], img[src*=made], a[href*=made], a[*|href*=made], [style*=made], .katex, marquee"
WATCHED = """
import os, sys
from streamlit.web.cli import main
def watch(event, args):
    if event == "open" and not isinstance(args[0], int) and args[2] & (os.O_WRONLY | os.O_RDWR):
        print("OPENED TO WRITE", args[0], flush=True)
sys.addaudithook(watch)
sys.exit(main())
"""


def test_upload_change_the_event_and_check_the_downloaded_numbers(visit):
    table = pd.read_csv(io.StringIO(TRIAL)).assign(y=lambda table: 1 * (table.cured == "yes"))
    expected = smf.logit("y ~ dose + arm", table).fit(disp=False).predict()
    visitor = upload(visit("data"), TRIAL)
    assert predictions(visitor)["P(cured = yes)"].tolist() == pytest.approx(expected, abs=1e-7)
    choose(visitor, "event", "no")
    assert predictions(visitor)["P(cured = no)"].tolist() == pytest.approx(1 - expected, abs=1e-7)
    assert visitor.link == {"data": "mine"}
    expect(visit("data?data=mine").page.get_by_text("Your file is no longer here")).to_be_visible()


def test_on_a_slow_network_a_late_reply_does_not_bring_a_removed_feature_back(visit):
    def remove(name):
        features.get_by_role("button", name=f"Remove {name}").click()
        visitor.page.wait_for_timeout(1500)
        return len(network.replies)

    table = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 4)).round(2), columns=["aa", "bb", "cc", "dd"])
    network = SlowNetwork()
    visitor = visit("data", before=network.connect)
    upload(visitor, table.assign(y=[0, 1] * 40).to_csv(index=False))
    features, network.holding = visitor.page.locator(".st-key-choose-features"), True
    first_reply = remove("aa")
    remove("bb")
    network.deliver(first_reply)
    visitor.page.wait_for_timeout(700)
    remove("cc")
    network.recover()
    expect(visitor.rest().page.locator(".js-plotly-plot .ytick")).to_have_text(["dd"])


def test_every_view_is_on_the_first_screen_and_axe_finds_no_serious_fault(visit):
    visitor = visit("data")
    assert visitor.clipped() == []
    for label in VIEWS.values():
        show(visitor, label)
        for part in ".stage", ".st-key-choices":
            box = visitor.page.locator(part).bounding_box()
            assert box["y"] + box["height"] <= 720, (label, part)
        assert visitor.faults_of_access(OURS) == [], label


def test_it_fits_a_dark_phone_and_axe_finds_no_serious_fault(visit):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
    visitor = visit("data?data=penguins", **phone)
    for label in "Table", "Predict", "Threshold":
        show(visitor, label)
        assert visitor.page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390
        note, below = (visitor.page.locator(part).bounding_box() for part in (".note", ".st-key-below"))
        assert note["y"] + note["height"] <= below["y"]
        assert visitor.faults_of_access(OURS) == [], label


@pytest.mark.parametrize("mine", [False, True])
def test_the_threshold_follows_its_slider_and_its_handle_while_they_are_held(visit, mine):
    visitor = visit("data?view=threshold")
    if mine:
        upload(visitor, TRIAL)
    for hold in lambda: visitor.hold_slider(0.27), lambda: visitor.hold_handle(60, 0):
        before, link = visitor.picture(), visitor.link
        hold()
        live = visitor.changed_from(before)
        assert visitor.link == link
        assert visitor.release().picture() == live


def test_hostile_names_stay_text_on_the_page_in_the_playground_and_in_the_report(visit, server, tmp_path):
    names = [f"![x]({server}/made)", '<img id="made1" src="made">', "</script><marquee>$x$", '<a href="made">%{x}`']
    levels = ["[x](made)", "<img src=made>", "=1+1 <!--"]
    table = pd.read_csv(io.StringIO(TRIAL))
    table.insert(1, "age", np.arange(48) * 5 % 17)
    table["arm"] = table.arm.map(dict(zip("abc", levels, strict=True)))
    table["cured"] = table.cured.map({"no": "![a](made)", "yes": '<b id="made2">'})
    asked = []
    visitor = visit("data", before=lambda page: page.on("request", lambda request: asked.append(request.url)))
    page = upload(visitor, table.to_csv(header=names, index=False), "![f](made).csv").page
    for label in VIEWS.values():
        assert show(visitor, label).page.locator(MADE).count() == 0, label
    for key, part in [
        ("data-fold-references", "button"),
        ("data-fold-options", "button"),
        ("choose-target", "input"),
        ("features", "input"),
    ]:
        page.locator(f".st-key-{key} {part}:visible").first.click()
        expect(page.locator("[data-testid=stPopoverBody], [role=listbox]").last).to_be_visible()
        assert page.locator(MADE).count() == 0, key
        page.keyboard.press("Escape")
    (tmp_path / "report.html").write_bytes(download(visitor, "report"))
    page.get_by_role("button", name="Open in the Playground").click()
    expect(page.locator(".xtitle").first).to_have_text(names[0])
    assert page.locator(f".stage :is({MADE})").count() == 0
    assert visitor.link == {"data": "mine"}
    assert not [url for url in asked if "made" in url]

    asked.clear()
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(page.locator(".plot").count())
    assert page.locator(".plot").count() >= 9 and page.locator(f"{MADE}, .modebar-btn").count() == 0
    expect(page.locator("h1")).to_contain_text(names[3])
    assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [page.url]


def test_uploads_reach_no_disk_or_log_have_a_bound_and_go_with_their_visit(visit, monkeypatch, capfd):
    monkeypatch.setitem(os.environ, "LOGITLAB_UPLOAD_MEMORY_MB", "40")
    wide = "secret,cured\n" + "".join(f"{at % 7}{'x' * 600},{at % 3 % 2}\n" for at in range(4000))
    command = (sys.executable, "-B", "-c", WATCHED, "run", "app.py")
    with serving("--server.disconnectedSessionTTL=2", command=command) as (address, _):
        first, second = visit("data", address=address), visit("data", address=address)
        capfd.readouterr()
        expect(upload(first, wide).page.locator(".readouts")).to_contain_text("4,000 of 4,000")
        with first.page.expect_download() as started:
            first.page.locator(".st-key-take-script button:visible").click()
        assert started.value.path().stat().st_size
        upload(first, b"x" * 15 * 2**20)
        expect(upload(second, b"x" * 15 * 2**20).page.get_by_text("That file was not loaded")).to_be_visible()
        first.page.close()
        deadline = time.monotonic() + 180
        while upload(second, b"x" * 19 * 2**20).page.get_by_text("That file was not loaded").count():
            assert time.monotonic() < deadline
        while second.page.request.get(started.value.url).status != 404:
            assert time.monotonic() < deadline
            time.sleep(0.5)
        second.page.close()
    logged = "".join(capfd.readouterr())
    assert "OPENED TO WRITE" not in logged and "secret" not in logged


def test_a_closed_fold_does_not_undo_a_change_made_outside_it(visit):
    visitor = upload(visit("data"), "x,y\n" + "".join(f"{at},{int(at > 9)}\n" for at in range(20)))
    page = visitor.page
    page.locator(".st-key-data-fold-options button:visible").first.click()
    choose(visitor, "method", "Firth's method")
    choose(visitor, "method", "Maximum likelihood")
    page.mouse.click(1200, 80)
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    page.get_by_role("button", name="Use Firth's method").first.click()
    expect(page.locator(".readouts")).to_contain_text("Firth")
    for label in "Table", "Effects", "Odds ratios":
        show(visitor, label)
    expect(page.locator(".readouts")).to_contain_text("Firth")


def test_a_download_with_no_room_says_why(visit, monkeypatch):
    monkeypatch.setitem(os.environ, "LOGITLAB_UPLOAD_MEMORY_MB", "15")
    with serving() as (address, _):
        page = upload(visit("data", address=address), TRIAL).page
        page.locator(".st-key-take-report button:visible").click()
        expect(page.get_by_text("That download was not written. This needs about")).to_be_visible()
        page.close()
