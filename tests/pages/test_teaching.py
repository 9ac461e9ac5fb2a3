"""The two classes of docs/teaching.md."""

import re
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.apps import ROOT, frame, open_page
from ui.course import HOME

GUIDE = (ROOT / "docs" / "teaching.md").read_text("utf-8")
LINKS = re.findall(r"\]\((http[^)]+)\)", GUIDE)
CLASSES = GUIDE.split("\n## Class ")[1:]


def ignored(app):
    return [each.value for each in app.warning if "ignored" in each.value]


@pytest.mark.parametrize("link", LINKS)
def test_each_link_opens_its_page_and_nothing_in_it_is_ignored(link):
    parts = urlsplit(link)
    name, query = parts.path.lstrip("/") or HOME, parse_qsl(parts.query, strict_parsing=True)
    assert parts.netloc == "localhost:8501"
    assert len(dict(query)) == len(query)
    app = open_page(name, **dict(query))
    assert ignored(app) == []
    if name != "review":
        assert frame(app)["readouts"]
        assert app.button(key="present-leave")


def test_a_damaged_link_would_be_noticed():
    assert ignored(open_page("softmax", view="gone", present="on"))


def test_there_are_two_classes_whose_links_fill_fifty_minutes():
    assert len(CLASSES) == 2
    for text in CLASSES:
        slots = [(int(start), int(end)) for start, end in re.findall(r"^\| (\d+)–(\d+) \| \[.+?\]\(http", text, re.M)]
        assert (slots[0][0], slots[-1][1]) == (0, 50)
        assert all(before[1] == after[0] for before, after in pairwise(slots))
