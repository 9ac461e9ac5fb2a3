"""Records the README's animation from the running app: `python -m docs.animate`."""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.visitor import Visitor
from tests.servers import launch, serving

MOVES = [
    ("", "Step size", [0.65, 0.22, 0.85, 0.65]),
    ("?data=moons&solver=damped&strength=0.001", "Polynomial degree", [0.02, 0.75]),
]

with sync_playwright() as playwright, serving() as (address, _):
    page, shots = launch(playwright).new_page(viewport={"width": 1280, "height": 720}), []
    for link, label, stops in MOVES:
        visitor = Visitor(page, address).open(link)
        visitor.hold_slider(stops[0], label)
        box = visitor.slider(label).bounding_box()
        for share in np.interp(np.linspace(0, len(stops) - 1, 14 * len(stops)), range(len(stops)), stops):
            page.mouse.move(box["x"] + share * box["width"], box["y"] + 0.65 * box["height"])
            page.wait_for_timeout(250)
            shots.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        page.mouse.up()
    path = Path(__file__).with_name("playground.webp")
    shots[0].save(path, save_all=True, append_images=shots[1:], duration=90, loop=0, quality=75)
