"""The `jobcache` command: Django's commands, each run with the services that it needs."""

import ast
import os
import signal
import sys
import warnings
from contextlib import ExitStack
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from config.environment import check_addresses
from config.errors import SetupError
from config.identity import identity_settings
from config.stores import Stores
from seam.machine import collect_garbage_rarely

_ROOT = Path(__file__).parents[1]
# These decide for themselves when servers start and databases are set up.
_WITHOUT_DJANGO = {
    "up": ("config.services.up", "Run the site, its workers and its databases until Ctrl-C."),
    "backup": ("config.backups.commands", "Write every database and the secret to one file, while running or not."),
    "restore": ("config.backups.commands", "Load a backup into an empty data folder."),
}
_WITHOUT_SERVICES = {"check", "check_board", "diffsettings", "findstatic", "help", "makemigrations", "spectacular"}
_RUN_BY_UP = {"follow_index", "load_demo"}
# These neither call another zone nor show a page, so they start without the handlers and the console.
_WITHOUT_WIRING = {
    "add_board", "add_starter_boards", "analyze", "backfill", "capture", "check_board", "follow_index",
    "import_ads", "import_taxonomy", "load_demo", "remove_dataset", "sign_in", "status",
}  # fmt: skip


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    name, *arguments = sys.argv[1:] or ["--help"]
    try:
        check_addresses()
        identity_settings()
        if name in ("-h", "--help", "help") and not arguments:
            print(_usage())
        elif name in ("--version", "version"):
            print(f"jobcache {version('jobcache')}")
        elif name in _WITHOUT_DJANGO:
            module, description = _WITHOUT_DJANGO[name]
            getattr(import_module(module), name)(arguments, description)
        else:
            _run(name, arguments)
    except SetupError as error:
        sys.exit(f"jobcache: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:  # piped into `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)


def _our_commands() -> dict[str, Path]:
    patterns = ("config/management/commands/[!_]*.py", "zones/*/management/commands/[!_]*.py")
    return {path.stem: path for pattern in patterns for path in _ROOT.glob(pattern)}


def _usage() -> str:
    commands = {name: description for name, (_, description) in _WITHOUT_DJANGO.items()}
    commands |= {name: _summary(path) for name, path in sorted(_our_commands().items()) if name not in _RUN_BY_UP}
    width = max(map(len, commands))
    rows = "\n".join(f"  {name:<{width}}  {summary}" for name, summary in commands.items())
    return (
        f"usage: jobcache COMMAND [ARGUMENTS]\n\n{rows}\n\n"
        "`jobcache COMMAND --help` tells more. Django's commands, such as shell, work too.\n"
        f"Data folder (JOBCACHE_HOME): {Stores.from_environment().home.path}"
    )


def _summary(command: Path) -> str:
    """The first sentence of a command's help, read from its source because importing them all takes seconds."""
    for node in ast.walk(ast.parse(command.read_bytes())):
        match node:
            case ast.Assign(targets=[ast.Name(id="help")], value=ast.Constant(value=str(text))):
                return " ".join(text.split()).partition(". ")[0].rstrip(".") + "."
    return ""


def _asks_for_help(arguments: list[str]) -> bool:
    return bool({"-h", "--help"} & set(arguments))


def _needs_services(name: str, arguments: list[str], stores: Stores) -> bool:
    if name in _WITHOUT_SERVICES or _asks_for_help(arguments):
        return False
    if name == "analyze":  # reads an imported taxonomy if there can be one
        return stores.has_database
    return True


def _refuse_unknown(name: str) -> None:
    from difflib import get_close_matches

    from django.core import management

    known = [*_our_commands(), *management.find_commands(management.__path__[0]), *_WITHOUT_SERVICES, *_WITHOUT_DJANGO]
    if name not in [*known, "clearsessions"]:
        guesses = "".join(f" Did you mean {guess}?" for guess in get_close_matches(name, known, n=1))
        raise SetupError(f"There is no command '{name}'.{guesses} `jobcache --help` lists them.")


def _run(name: str, arguments: list[str]) -> None:
    collect_garbage_rarely()
    _refuse_unknown(name)
    stores = Stores.from_environment()
    if name == "status" and not stores.has_database and _needs_services(name, arguments, stores):
        raise SetupError(f"{stores.home.path} is empty. `jobcache up` sets it up, and `jobcache restore` fills it.")
    with ExitStack() as stack:
        if _needs_services(name, arguments, stores):
            from config.db.bootstrap import bootstrap
            from config.services.lease import Services, exit_on_signals

            exit_on_signals()
            stack.enter_context(Services(stores).running())
            bootstrap(stores)
        _execute(name, arguments)


def _execute(name: str, arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands
    from django.core.management.base import BaseCommand

    from config.apps import ProjectConfig
    from config.zoning import in_zone, zone_of

    warnings.filterwarnings("ignore", "Got an error checking a consistent migration history")  # no server is up
    if name in _our_commands():
        BaseCommand.requires_system_checks = []  # they import every view; the tests run them instead
        ProjectConfig.whole = name not in _WITHOUT_WIRING and not _asks_for_help(arguments)
    django.setup()
    with in_zone(zone_of(get_commands().get(name, ""))):
        execute_from_command_line(["jobcache", name, *arguments])
