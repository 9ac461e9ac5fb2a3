"""What each slider's frames cost the server, and how much they ask the browser to draw, with no browser running.

`python -m benchmarks.frames [page ...]` lists the dearest first. It finds in seconds what `pages` proves in minutes.
"""

import json
import statistics
import sys
import time

import scenes
from scenes.kit.frame import encode
from scenes.kit.settings import LogSlider, Slider

SHOWN = 30


def sweep(kind, count=9):
    shares = [0.1 + 0.8 * index / (count - 1) for index in range(count)]
    if isinstance(kind, LogSlider):
        return dict.fromkeys(kind.stops[round(share * (len(kind.stops) - 1))] for share in shares)
    return dict.fromkeys(kind.nearest(kind.low + share * (kind.high - kind.low)) for share in shares)


def measure(scene, start, name):
    times, frames = [], []
    for value in sweep(scene.kind(name, start)):
        began = time.process_time()
        frames.append(encode(scene.draw(scene.change(start, {name: value}))))
        times.append(1000 * (time.process_time() - began))
    plots = [[panel for panel in json.loads(frame)["panels"] if "moving" in panel] for frame in frames]
    marks = {
        part: max(sum(len(plot["moving"][part]) for plot in frame) for frame in plots)
        for part in ("shapes", "annotations")
    }
    stills = len({tuple(plot["digest"] for plot in frame) for frame in plots})
    return statistics.median(times), max(times), marks, stills


def clear_caches():
    for name, module in list(sys.modules.items()):
        if name.startswith("scenes."):
            for each in vars(module).values():
                getattr(each, "cache_clear", lambda: None)()


def rows(scene):
    default = scene.start()
    for view in scene.kind("view", default).options if hasattr(default, "view") else [None]:
        start = scene.start(view=view) if view else default
        for name, kind in scene.kinds(start).items():
            if isinstance(kind, Slider | LogSlider):
                clear_caches()
                scene.draw(start)
                yield *measure(scene, start, name), f"{scene.name}/{view}: {name}"


def main(names):
    found = [row for name in names or scenes.NAMES for row in rows(scenes.find(name))]
    print("median ms  worst ms  shapes  labels  still parts in 9 frames")
    for median, worst, marks, stills, title in sorted(found, key=lambda row: -row[0])[:SHOWN]:
        print(f"{median:9.1f} {worst:9.1f} {marks['shapes']:7} {marks['annotations']:7} {stills:3}  {title}")


if __name__ == "__main__":
    main(sys.argv[1:])
