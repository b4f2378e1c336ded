import signal
import subprocess
import sys

import psutil
import psycopg
import pytest
from django.core.management import call_command
from django.db import connections

from config.services.locks import is_held
from tests.instance import is_alive, wait_until
from zones.core.backfill.models import Backfill
from zones.core.db import CORE, advisory_lock

ASK_TWICE = """
import sys
from django.contrib.auth.models import User
print(User.objects.count(), flush=True)
sys.stdin.readline()
print(User.objects.count())
"""


def start_waiting_command(instance):
    command = instance.command("shell", "--verbosity", 0, "--command", ASK_TWICE)
    return subprocess.Popen(command, env=instance.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_help_lists_our_commands_and_creates_nothing(instance):
    listed = instance.run("--help").stdout
    assert "  up  " in listed and "Print a link that signs the operator in" in listed
    assert "startapp" not in listed
    assert not instance.home.exists()


def test_a_mistyped_command_gets_a_suggestion(instance):
    assert "Did you mean sign_in?" in instance.run("signin", check=False).stderr
    assert not instance.home.exists()


def test_analyze_on_a_new_home_stores_nothing(instance):
    assert instance.run("analyze", input='{"title": "Nurse"}\n').stdout.count("\n") == 1
    assert not instance.home.exists()


def test_services_last_until_their_last_user_is_gone_however_it_goes(instance):
    first, second = start_waiting_command(instance), start_waiting_command(instance)
    with first, second:
        assert (first.stdout.readline(), second.stdout.readline()) == ("0\n", "0\n")
        servers = [psutil.Process(int(file.read_text())) for file in (instance.home / "run").glob("*.pid")]
        assert first.communicate("\n")[0] == "0\n"
        assert [is_alive(server) for server in servers] == [True, True]
        second.kill()
    wait_until(lambda: not any(map(is_alive, servers)))


def test_external_servers_replace_the_embedded_ones(instance, databases):
    instance.use_servers(databases, "elsewhere").run("sign_in")
    with psycopg.connect(**databases.admin | {"dbname": "elsewhere_core"}) as core:
        assert core.execute("SELECT count(*) FROM core_signinlink").fetchone() == (1,)
    assert not (instance.home / "postgres").exists()
    assert not is_held(instance.home / "run" / "redis.pid")


@pytest.mark.parametrize(
    ("setting", "value", "cure"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@db/jobs", "Write it as postgresql://"),
        ("DATABASE_URL", "postgresql://me:hunter2@/jobs?host={home}", "Check DATABASE_URL"),
        ("REDIS_URL", "hunter2@localhost:6379", "Write it as redis://"),
        ("JOBCACHE_BASE_URL", "jobs.example.org", "Write it as https://"),
        ("JOBCACHE_BASE_URL", "http://jobs.example.org", "Put a TLS proxy in front"),
        ("JOBCACHE_BASE_URL", "https://jobs.example.org", "JOBCACHE_TRUSTED_PROXIES is not set"),
        ("JOBCACHE_TRUSTED_PROXIES", "0.0.0.0/0", "Name only your proxies"),
        ("JOBCACHE_SECRET", "hunter2", "openssl rand"),
        ("JOBCACHE_FETCH_VIA", "mirror", "Write it as http://"),
        ("JOBCACHE_HOME", f"{__file__}/home", "Set JOBCACHE_HOME"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_cure(instance, setting, value, cure):
    instance.environment[setting] = value.format(home=instance.home)
    refused = instance.run("up", "--port", instance.port, check=False)
    assert refused.returncode == 1
    assert cure in refused.stderr
    assert "Traceback" not in refused.stderr and "hunter2" not in refused.stderr


def test_djangos_checks_find_nothing(capsys):
    call_command("check", fail_level="WARNING")
    assert "no issues" in capsys.readouterr().out


def test_ctrl_c_cancels_a_backfill(databases, instance):
    def is_waiting():
        assert command.poll() is None
        with connections[CORE].cursor() as cursor:
            cursor.execute("SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")
            return cursor.rowcount

    with advisory_lock("backfill", wait=True):
        command = subprocess.Popen(instance.command("backfill", "facts"), stderr=subprocess.PIPE, text=True)
        wait_until(is_waiting)
        command.send_signal(signal.SIGINT)
        assert "Cancelled" in command.communicate(timeout=120)[1]
    assert Backfill.objects.get().state == "cancelled"


def test_a_small_command_loads_neither_the_search_nor_the_console(databases):
    command = [sys.executable, "-X", "importtime", "-m", "config", "sign_in"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "zones.core.console.operations" in imported
    assert not [name for name in ("scipy", "celery", "zones.core.console.lists") if f" {name}\n" in imported]
