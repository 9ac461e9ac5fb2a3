import pytest
from playwright.sync_api import expect

from tests.browser.network import SlowNetwork
from tests.servers import free_port, serving

pytestmark = pytest.mark.browser


def cut_the_channel(page):
    page.route_web_socket("**/live/frames", lambda socket: socket.close())


def at(visitor, across, down):
    box = visitor.page.locator(".nsewdrag").first.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


@pytest.mark.parametrize("label", ["Step size", "Penalty strength", "Polynomial degree"])
def test_each_slider_redraws_while_it_is_held(visit, label):
    visitor = visit()
    before = visitor.picture()
    visitor.hold_slider(0.3, label)
    live = visitor.changed_from(before)
    assert visitor.release().picture() == live


def test_play_pause_step_and_scrub(visit):
    visitor = visit("?solver=newton&step=0")
    page, count = visitor.page, visitor.page.locator(".playbar span")
    page.get_by_role("button", name="Step forward").click(click_count=2)
    page.wait_for_url("**step=2*")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(count).to_contain_text("Step 4 ")
    page.get_by_role("button", name="Pause").click()
    page.wait_for_url(lambda url: "step=2" not in url)
    page.get_by_label("Training step").fill("1")
    page.wait_for_url("**step=1*")
    expect(count).to_contain_text("Step 1 ")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_url(lambda url: "step" not in url)
    expect(page.locator(".note")).to_contain_text("Converged")


def test_quick_clicks_all_become_points_and_back_undoes_one(visit):
    visitor = visit("?data=drawn&points=none")
    for across in (0.2, 0.4, 0.6, 0.8):
        visitor.page.mouse.click(*at(visitor, across, 0.5))
    visitor.page.wait_for_url(lambda url: url.count("_1") == 4)
    four = visitor.rest().picture()
    visitor.page.get_by_text("Add ●").click()
    visitor.page.wait_for_url("**tool=0*")
    visitor.page.mouse.click(*at(visitor, 0.5, 0.9))
    expect(visitor.page.locator(".note")).to_contain_text("Separated")
    visitor.page.wait_for_url(lambda url: url.count("~") + url.count("%7E") == 4)
    visitor.rest().page.go_back()
    expect(visitor.page.locator(".note")).to_contain_text("Nothing to fit")
    assert visitor.picture() == four


def test_hover_tells_the_probability_and_a_point(visit):
    visitor = visit("?data=drawn&points=0_0_1~-3_0_0~1_1_0~2_-1_1~-1_1_1")
    visitor.page.mouse.move(*at(visitor, 0.5, 0.5), steps=3)
    expect(visitor.page.locator(".panel-tip").first).to_contain_text("P(class 1) = 0.")
    expect(visitor.page.locator(".hovertext")).to_contain_text("x₁: 0")


def test_a_slider_that_is_put_back_leaves_the_stage_at_rest_and_hover_working(visit):
    visitor = visit()
    visitor.hold_slider(0.3)
    before, link = visitor.release().picture(), visitor.link
    visitor.hold_slider(0.8)
    visitor.changed_from(before)
    box = visitor.slider().bounding_box()
    visitor.page.mouse.move(box["x"] + 0.3 * box["width"], box["y"], steps=5)
    visitor.page.mouse.up()
    assert (visitor.rest().picture(), visitor.link) == (before, link)
    visitor.page.mouse.move(*at(visitor, 0.5, 0.5), steps=3)
    expect(visitor.page.locator(".panel-tip").first).to_contain_text("P(")


def test_with_no_socket_the_page_works_on_release(visit):
    visitor = visit(before=cut_the_channel)
    before = visitor.picture()
    visitor.hold_slider(0.2)
    visitor.page.wait_for_timeout(300)
    assert visitor.picture() == before
    visitor.release().changed_from(before)
    visitor.page.get_by_role("button", name="Play", exact=True).click()
    expect(visitor.page.locator(".note")).to_contain_text("of 300")


def test_the_socket_closes_on_a_page_switch(visit):
    sockets = []
    visitor = visit(before=lambda page: page.on("websocket", lambda socket: sockets.append(socket)))
    visitor.page.get_by_role("link", name="Next:").click()
    visitor.page.wait_for_url("**/sigmoid")
    expect(visitor.page.locator(".handle").first).to_be_visible()
    visitor.rest().page.wait_for_timeout(500)
    assert [socket.is_closed() for socket in sockets if socket.url.endswith("frames")] == [True, False]


def test_after_a_restart_the_page_is_live_again_with_its_settings(visit):
    port = free_port()
    with serving(port=port) as (address, _):
        visitor = visit("?data=drawn", address=address)
        visitor.page.mouse.click(*at(visitor, 0.9, 0.9))
        visitor.page.wait_for_url("**points=*")
        before, drawn = visitor.rest().picture(), visitor.link["points"]
    with serving(port=port):
        expect(visitor.slider()).to_be_visible()
        visitor.page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=90_000)
        assert visitor.rest().picture() == before
        visitor.hold_slider(0.1)
        visitor.changed_from(before)
        assert visitor.release().link["points"] == drawn


def test_a_folded_control_follows_an_experiment_and_does_not_undo_it_later(visit):
    visitor = visit()
    page, noise = visitor.page, visitor.slider("Noise").locator("input")
    page.get_by_role("button", name="Data options").click()
    visitor.hold_slider(0.8, "Noise")
    assert "noise" in visitor.release().link
    page.keyboard.press("Escape")
    page.locator(".st-key-try-newton button").click()
    page.wait_for_url("**/?solver=newton")
    for label, view in [("Loss curve", "curve"), ("Reliability", "reliability")]:
        visitor.rest().page.get_by_text(label, exact=True).click()
        page.wait_for_url(f"**view={view}")
    assert visitor.rest().link == {"solver": "newton", "view": "reliability"}
    page.get_by_role("button", name="Data options").click()
    expect(noise).to_have_value("1")


def test_on_a_slow_network_quick_changes_all_count_and_the_link_agrees(visit):
    network = SlowNetwork()
    visitor = visit("features", before=network.connect)
    page, network.holding = visitor.page, True
    for act in (
        lambda: page.locator(".handle").press("ArrowRight"),
        lambda: page.locator(".handle").press("ArrowRight"),
        page.get_by_text("Accuracy", exact=True).click,
        page.get_by_text("Log-loss", exact=True).first.click,
    ):
        act()
        page.wait_for_timeout(700)
    network.recover()
    page.wait_for_url("**/features?degree=3")
    expect(visitor.rest().slider().locator("input")).to_have_value("3")


def test_a_drag_goes_on_when_the_scene_takes_its_handle_away(visit):
    visitor = visit("boundary")
    before = visitor.picture()
    visitor.hold_handle(0, 120, index=2)
    shortest = visitor.changed_from(before)
    assert visitor.release().picture() == shortest
    expect(visitor.page.locator(".handle")).to_have_count(2)


def test_a_slider_that_is_grabbed_again_at_once_stays_in_the_hand(visit):
    visitor = visit()
    visitor.hold_slider(0.2)
    visitor.page.mouse.up()
    visitor.hold_slider(0.9)
    held = visitor.slider().locator("input").input_value()
    visitor.page.wait_for_url("**rate=*")
    visitor.page.wait_for_timeout(1000)
    assert visitor.slider().locator("input").input_value() == held
    assert float(visitor.release().link["rate"]) > 10
