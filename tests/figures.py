"""Reading what a frame holds, as the browser gets it."""

import json
import re

import numpy as np

from scenes.kit.frame import encode


def shown(scene, **changes):
    return sound(json.loads(encode(scene.draw(scene.start(**changes)))))


def sound(frame):
    """The frame, once it is known to hold no NaN, no blank chart and no missing words."""
    text = re.sub(r'"data:image[^"]*"', '""', json.dumps(frame, ensure_ascii=False))
    assert not re.search(r"\b(nan|inf)\b", text, re.IGNORECASE), re.search(r"(?i).{0,80}\b(nan|inf)\b.{0,40}", text)
    assert frame["note"]["headline"]
    assert 1 <= len(frame["panels"]) <= 2
    for panel in frame["panels"]:
        assert panel["title"]
        if "rows" in panel:
            assert panel["rows"]
            continue
        marks = [mark for layer in panel["moving"].values() for mark in layer]
        assert panel["alt"]
        assert marks or panel["still"]["data"]
        assert "null" not in json.dumps([marks, panel["handles"], panel["still"]["layout"]["xaxis"]["range"]]).replace(
            "null model", ""
        )
    return frame


def points(panel, tag):
    """The corners of the mark with this tag, as rows of (x, y). There are none if it is not drawn."""
    found = []
    for mark in panel["moving"]["shapes"]:
        if mark.get("tag") != tag:
            continue
        if "path" in mark:
            found += [pair.split(",") for pair in re.split("[ML]", mark["path"]) if pair]
        else:
            found.append((mark["xanchor"], mark["yanchor"]))
    return np.array(found, dtype=float).reshape(-1, 2)


def readouts(frame):
    return {readout["label"]: readout["value"] for readout in frame["readouts"]}
