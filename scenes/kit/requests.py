"""Answers one live request. It stands alone, and gets exactly one reply whatever it holds.

    {"scene": name, "link": {setting: text}, "edits": [...], "have": [digest], "pointer": [panel, x, y] or null}

The reply is `{"frame": ...}`, `{"hover": text}` if there is a pointer, or `{"error": text}`.
"""

import logging

import orjson

import scenes
from scenes.kit.frame import Frame, encode, to_json
from scenes.kit.plot import Plot
from scenes.kit.scene import are_numbers
from scenes.kit.settings import SettingError

MOST_EDITS = 16


def answer(message: str) -> bytes:
    try:
        return _answer(orjson.loads(message))
    except orjson.JSONDecodeError:
        return to_json({"error": "The request is not JSON."})
    except SettingError as fault:
        return to_json({"error": str(fault)})
    except Exception:
        logging.getLogger(__name__).exception("A live frame failed")
        return to_json({"error": "The figure could not be drawn."})


def _answer(request: object) -> bytes:
    match request:
        case {"scene": name, "link": dict(link), "edits": list(edits), "have": list(have), "pointer": pointer} if (
            all(isinstance(text, str) for text in link.values()) and len(edits) <= MOST_EDITS
        ):
            scene = scenes.find(name)
        case _:
            raise SettingError("The request does not have the expected form.")
    settings, faults = scene.read(link)
    if faults:
        raise SettingError(" ".join(f"{name} {fault}." for name, fault in faults.items()))
    for edit in edits:
        settings = scene.edit(settings, edit)
    frame = scene.draw(settings)
    if pointer is not None:
        return to_json({"hover": _hover(frame, pointer)})
    return b'{"frame":' + encode(frame, have) + b"}"


def _hover(frame: Frame, pointer: object) -> str:
    match pointer:
        case [int(index), int(x) | float(x), int(y) | float(y)] if 0 <= index < len(frame.panels) and are_numbers(
            [x, y]
        ):
            plot = frame.panels[index]
            return plot.hover(x, y) if isinstance(plot, Plot) and plot.hover and plot.holds(x, y) else ""
    raise SettingError("The pointer must be a panel's number and a place on it.")


def names_an_upload(message: str) -> bool:
    """Whether the request may need an upload, whose token is always the private setting `upload`."""
    return '"upload"' in message


def warm_up() -> None:
    """Draw every scene once, so that the first drag waits for no import and no cold cache."""
    for scene in map(scenes.find, scenes.NAMES):
        scene.draw(scene.start())
