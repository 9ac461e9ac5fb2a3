"""One module per page: settings in, figures and readouts out. Each holds a `SCENE` under its own name."""

import pkgutil
from importlib import import_module
from typing import Any

from scenes.kit.scene import Scene
from scenes.kit.settings import SettingError

NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__) if module.name != "kit")


def find(name: object) -> Scene[Any]:
    if name not in NAMES:
        raise SettingError("There is no such scene.")
    return import_module(f"scenes.{name}").SCENE
