import pytest
from playwright.sync_api import expect

from tests.servers import serving
from ui.review.questions import KEY, QUESTIONS
from ui.review.settings import SECTIONS

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
TOO_WIDE = """() => [...document.querySelectorAll(".st-key-no-stage :is(.katex-html > .base, table, button, a)")]
    .filter((each) => each.getBoundingClientRect().right > (each.closest(".stMarkdown") ?? document.body)
        .getBoundingClientRect().right + 1)
    .map((each) => each.textContent)"""


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desk", "dark phone"])
def test_every_section_fits_and_axe_finds_no_serious_fault(visit, screen):
    visitor = visit("review?answers=aaaaaa&question=slice", **screen)
    for section, label in reversed(SECTIONS.items()):
        visitor.page.get_by_test_id("stButtonGroup").get_by_text(label).click()
        expect(visitor.page.locator(f".st-key-section-{section}")).to_be_visible()
        visitor.rest().page.wait_for_timeout(700)  # stale elements fade, and axe would judge their contrast
        assert visitor.page.locator(".katex-error").count() == 0
        assert visitor.page.evaluate(TOO_WIDE) == []
        assert visitor.faults_of_access(".st-key-no-stage") == []


def test_under_a_base_path_an_answer_opens_its_experiment_and_the_score_survives(visit):
    proof = QUESTIONS[0].proof
    with serving("--server.baseUrlPath=lab", base="/lab") as (address, _):
        visitor = visit("review?section=quiz", address=address)
        page, score = visitor.page, visitor.page.get_by_test_id("stMetricValue")
        visitor.tab_to(f".st-key-option-{KEY[0]} button")
        page.keyboard.press("Enter")
        expect(score).to_have_text("1 of 1")
        visitor.rest().tab_to(".st-key-card [data-testid=stPageLink] a")
        link = page.get_by_role("link", name="Open the experiment")
        assert link.evaluate("(link) => link.href").startswith(f"{address}/{proof.lesson}?")
        page.keyboard.press("Enter")
        page.wait_for_selector(".stage[data-state=rest]")
        assert (page.url.partition("?")[0], visitor.link) == (f"{address}/{proof.lesson}", proof.link)
        page.go_back()
        expect(score).to_have_text("1 of 1")
        expect(page.locator(".st-key-why")).to_contain_text("Right.")
        page.reload()
        expect(score).to_have_text("1 of 1")
        page.goto("about:blank")
