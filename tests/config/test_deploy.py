import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_compose_passes_on_every_setting_of_sign_in_and_entitlements():
    docs = "".join((ROOT / "docs" / page).read_text() for page in ("sign-in.md", "entitlements.md"))
    documented = set(re.findall(r"^\| `(JOBCACHE_\w+)`", docs, re.MULTILINE))
    passed = set(re.findall(r"(\w+): \$\{\1:-\}", (ROOT / "deploy/compose.yaml").read_text()))
    assert passed == documented and "JOBCACHE_REQUIRE_SIGN_IN" in passed
