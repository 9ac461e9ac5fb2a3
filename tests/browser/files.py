"""Giving the page "Your data" a file, and taking files from it."""

import io
from pathlib import Path

import pandas as pd
from playwright.sync_api import expect


def upload(visitor, content, name="trial.csv"):
    """Upload text or bytes, and wait until the page has answered."""
    file = {"name": name, "mimeType": "text/csv", "buffer": content.encode() if isinstance(content, str) else content}
    chooser = visitor.page.locator("[class*=st-key-upload-]")
    used = next(each for each in chooser.get_attribute("class").split() if each.startswith("st-key-"))
    chooser.locator("input[type=file]").set_input_files(file)
    expect(visitor.page.locator(f".{used}")).to_have_count(0)
    return visitor.rest()


def download(visitor, label):
    """The bytes behind a button: "predictions", "report", "script", "notebook" or "exercise"."""
    with visitor.page.expect_download() as started:
        visitor.page.locator(f".st-key-take-{label} button:visible").click()
    return Path(started.value.path()).read_bytes()


def predictions(visitor):
    return pd.read_csv(io.BytesIO(download(visitor, "predictions")), encoding="utf-8-sig")


def choose(visitor, name, option):
    """Pick an option of a select box, and wait for the figure to follow."""
    before, box = visitor.picture(), visitor.page.locator(f".st-key-choose-{name}").get_by_role("combobox")
    box.scroll_into_view_if_needed()
    visitor.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    box.click()  # only now, since a scroll would close the list
    visitor.page.get_by_role("option", name=option, exact=True).click()
    visitor.changed_from(before)
    return visitor.rest()


def show(visitor, label):
    before = visitor.picture()
    visitor.page.locator(".st-key-toolbar").get_by_text(label, exact=True).click()
    visitor.changed_from(before)
    return visitor.rest()
