"""A zone is one Django app with a package per feature, so Django must be shown each feature's modules."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def from_each_feature(zone: str, module: str) -> list[ModuleType]:
    """Import `module` from each feature of the zone that has one."""
    features = pkgutil.iter_modules(import_module(zone).__path__, f"{zone}.")
    names = (f"{feature.name}.{module}" for feature in features if feature.ispkg)
    return [import_module(name) for name in names if find_spec(name)]
