"""The import contracts, tried on a copy of the source with forbidden imports added."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
IDENTITY = "Identity models stay out of Core and the messages"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for package in ("config", "seam", "web", "zones"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("__pycache__", "data"))
    shutil.copy(ROOT / ".importlinter", copy)
    (copy / "seam/edge").mkdir(exist_ok=True)
    (copy / "seam/edge/__init__.py").touch()
    (copy / "seam/edge/models.py").touch()
    return copy


def lint(source):
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    result = subprocess.run(command, cwd=source, capture_output=True, text=True)
    return result.returncode, " ".join(result.stdout.split())


def test_the_source_keeps_every_contract(source):
    status, report = lint(source)
    assert status == 0, report


@pytest.mark.parametrize(
    ("package", "imported", "contract"),
    [
        ("zones/core", "seam.edge.models", IDENTITY),
        ("zones/core", "zones.careervector", IDENTITY),
        ("seam/messages", "seam.edge.models", IDENTITY),
        ("zones/jobcache_app", "zones.core.models", "Zones are independent of each other"),
        ("zones/core", "web", "Core shows no public page"),
        ("zones/jobcache_app", "config.home", "Imports point down: config, zones, web, seam"),
        ("seam", "web", "Imports point down: config, zones, web, seam"),
        ("seam/messages", "django.db", "Messages know nothing of Django"),
        ("zones/core/reading", "zones.core.roles.models", "Parsing imports no models"),
    ],
)
def test_a_forbidden_import_fails(source, package, imported, contract):
    culprit = source / package / "culprit.py"
    culprit.write_text(f"import {imported}\n")
    status, report = lint(source)
    culprit.unlink()
    assert status == 1
    assert f"{contract} BROKEN" in report
