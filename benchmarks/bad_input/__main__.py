import argparse
import os
import sys
import tempfile
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import django
from django.core.management import call_command

import benchmarks.bad_input
from config.db.bootstrap import bootstrap
from config.services.lease import Services, exit_on_signals
from config.stores import Stores
from tests.instance import free_port
from tests.support.mirror import Mirror, running

PARTS = ("schema", "forms", "queries")


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.bad_input",
        description=benchmarks.bad_input.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("ads", type=Path, help="a file for import_ads; a few hundred ads are enough")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument("--only", default="", metavar="PATTERN", help="routes whose path matches this")
    parser.add_argument("--examples", type=int, default=25, help="for each operation, beyond its boundary values")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--port", type=int, default=0, help="this and the next are used; default: any that are free")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"a part is one of {', '.join(PARTS)}")
    exit_on_signals()
    with ExitStack() as stack:
        mirror = stack.enter_context(running(Mirror(options.port and options.port + 1)))
        _own_environment(stack.enter_context(tempfile.TemporaryDirectory()), mirror.url)
        stores = Stores.from_environment()
        stores.home.prepare()
        django.setup()
        stack.enter_context(Services(stores, durable=False).running())
        bootstrap(stores)
        call_command("import_ads", str(options.ads))
        site = stack.enter_context(import_module("benchmarks.bad_input.site").serving(options.port or free_port()))
        passed = [import_module(f"benchmarks.bad_input.{part}").run(site, options) for part in options.parts or PARTS]
    sys.exit(0 if all(passed) else 1)


def _own_environment(home: str, mirror: str) -> None:
    """Whatever the shell says, there is no other database, mail server or identity provider."""
    for name in [name for name in os.environ if name.startswith("JOBCACHE_") or name in ("DATABASE_URL", "REDIS_URL")]:
        del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings", JOBCACHE_HOME=home, JOBCACHE_MODEL="off", JOBCACHE_FETCH_VIA=mirror
    )


if __name__ == "__main__":
    main()
