"""Core is one Django app with a package per feature, so Django must be shown each feature's modules."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path


def import_from_each_feature(module: str) -> None:
    for feature in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
        if feature.ispkg and find_spec(f"{feature.name}.{module}"):
            import_module(f"{feature.name}.{module}")
