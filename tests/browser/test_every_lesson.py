"""What holds for every lesson in a real browser. A new one is picked up from the navigation."""

import pytest
from playwright.sync_api import expect

import scenes
from tests.pages.test_every_lesson import LESSONS
from ui.course import HOME

pytestmark = pytest.mark.browser
every_lesson = pytest.mark.parametrize("name", LESSONS)


def address(name):
    return "" if name == HOME else name


def assert_whole(visitor):
    for part in (".stage", ".st-key-controls"):
        box = visitor.page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= 720, part
    assert visitor.clipped() == []


@every_lesson
def test_it_opens_cold_and_every_view_is_whole_on_the_first_screen(visit, name):
    visitor = visit(address(name))
    assert_whole(visitor)
    scene = scenes.find(name)
    if hasattr(scene.start(), "view"):
        views = scene.kind("view", scene.start())
        for label in [label for view, label in views.options.items() if view != views.default]:
            before = visitor.picture()
            visitor.page.locator(".st-key-toolbar").get_by_text(label, exact=True).click()
            visitor.changed_from(before)
            assert_whole(visitor.rest())
        # Nothing of the other views is left over.
        last = visitor.picture()
        visitor.page.reload()
        assert visitor.rest().picture() == last
    visitor.page.get_by_text("The maths", exact=True).click()
    expect(visitor.page.locator(".st-key-below .katex").first).to_be_visible()
    assert visitor.rest().page.locator(".katex-error").count() == 0


@every_lesson
def test_a_drag_redraws_while_held_and_release_and_the_link_both_keep_that_frame(visit, name):
    visitor = visit(address(name))
    holds = [lambda: visitor.hold_slider(0.3 if visitor.slider_share() > 0.5 else 0.7)]
    if visitor.page.locator(".handle").count():
        holds.append(lambda: visitor.hold_handle(35, -25))
    for hold in holds:
        before, link = visitor.picture(), visitor.link
        hold()
        live = visitor.changed_from(before)
        assert visitor.link == link
        assert visitor.release().picture() == live
    assert visitor.open(visitor.page.url.removeprefix(visitor.address + "/")).picture() == live


@every_lesson
def test_it_works_by_touch_on_a_dark_phone_and_axe_finds_no_serious_fault(visit, name):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
    visitor = visit(address(name), **phone)
    assert visitor.page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390
    assert visitor.faults_of_access() == []
    targets = [visitor.slider().locator("div:has(> div > input)"), visitor.page.locator(".handle").first]
    for target in (target for target in targets if target.count()):
        before = visitor.picture()
        with visitor.touching(target):
            live = visitor.changed_from(before)
        assert visitor.rest().picture() == live


@every_lesson
def test_it_works_by_keyboard_alone_and_axe_finds_no_serious_fault(visit, name):
    visitor = visit(address(name))
    assert visitor.faults_of_access() == []
    for wanted in ["[data-testid=stSlider] input", *[".handle"] * bool(visitor.page.locator(".handle").count())]:
        before = visitor.picture()
        visitor.tab_to(wanted)
        for key in ["PageUp"] if "input" in wanted else ["Shift+ArrowRight", "Shift+ArrowUp"]:
            visitor.page.keyboard.press(key)
        assert visitor.changed_from(before) != before
        visitor.rest()
