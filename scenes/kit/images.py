"""Smooth fields as small PNG images, which the browser stretches and redraws cheaply.

They fade to transparent and not to white, so one image suits both themes.
"""

import base64
import io
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageColor

from core.arrays import Array
from scenes.kit import colours

PALE = 0.36
"""The opacity of certainty: pale enough that points stand out."""


@dataclass(frozen=True)
class Scale:
    """256 colours for the values 0 to 1."""

    rgba: bytes

    @classmethod
    def fading(cls, low: str, high: str, opacity: Array) -> "Scale":
        rgb = np.repeat([ImageColor.getrgb(low), ImageColor.getrgb(high)], 128, axis=0)
        return cls(np.column_stack([rgb, 255 * opacity]).round().astype("u1").tobytes())


PROBABILITY = Scale.fading(colours.ORANGE, colours.BLUE, PALE * np.abs(np.linspace(-1, 1, 256)))
DEPTH = Scale.fading("#6f8bb3", "#6f8bb3", 0.4 * np.linspace(1, 0, 256))


def scaled(values: Array, scale: Scale) -> str:
    """Values from 0 to 1, first row at the bottom."""
    image = Image.fromarray((values[::-1] * 255 + 0.5).astype("u1"))
    image.putpalette(scale.rgba, "RGBA")
    return _address(image)


def blended(probabilities: Array) -> str:
    """Rows × columns × classes: the classes' colours mixed by probability, fading where no class leads."""
    classes = probabilities.shape[-1]
    rgb = probabilities @ np.array([ImageColor.getrgb(colour) for colour in colours.CLASSES[:classes]])
    lead = np.maximum(probabilities.max(axis=-1) * classes - 1, 0) / (classes - 1)
    return _address(Image.fromarray(np.dstack([rgb, 255 * PALE * lead])[::-1].round().astype("u1")))


def _address(image: Image.Image) -> str:
    png = io.BytesIO()
    image.save(png, "png", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
