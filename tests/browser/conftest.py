import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor
from tests.servers import launch, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server():
    with serving() as (address, _):
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens an address cold, in a browser profile of its own. No visit may raise an error or call another host."""
    visitors = []

    def visit(path="", *, address=server, before=None, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **options})
        visitors.append(visitor := Visitor(context.new_page(), address))
        if before:
            before(visitor.page)
        return visitor.open(path)

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
