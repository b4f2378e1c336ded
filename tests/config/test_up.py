"""`jobcache up`, run for real."""

import signal
import socket

import httpx
import pytest

from tests.instance import Instance, free_port, is_alive, wait_until


def health(instance):
    try:
        return httpx.get(f"{instance.url}/healthz").json()["status"]
    except httpx.TransportError:
        return None


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    instance = Instance(tmp_path_factory.mktemp("a folder's name"))
    yield instance.up()
    instance.stop()


def test_the_printed_link_opens_the_console(site):
    with httpx.Client(follow_redirects=True) as operator:
        assert "Sign out" in operator.get(site.sign_in_link).text
        assert operator.get(f"{site.url}/static/admin/css/base.css").status_code == 200


def test_a_second_start_on_the_same_folder_says_where_the_first_is(site):
    refused = site.run("up", "--port", free_port(), check=False)
    assert refused.returncode == 1
    assert f"already running on {site.home}, at {site.url}/" in refused.stderr


def test_a_command_uses_the_running_services_and_leaves_them_running(site):
    servers = site.descendants("bin/postgres")
    assert site.run("sign_in").stdout.startswith(f"{site.url}/admin/sign-in/")
    assert servers and all(map(is_alive, servers))


@pytest.mark.parametrize("naming", ["bin/postgres", "redis-server", "default@"])
def test_what_dies_is_restarted(site, naming):
    (victim,) = wait_until(lambda: site.descendants(naming))
    victim.kill()
    wait_until(lambda: set(site.descendants(naming)) - {victim})
    wait_until(lambda: health(site) == "ok")


def test_the_log_holds_no_path_query_or_host(site):
    httpx.get(f"{site.url}/marzipan?q=marzipan")
    assert httpx.get(site.url, headers={"Host": "marzipan.example"}).status_code == 400
    assert "DisallowedHost" in site.log.read_text()
    assert "marzipan" not in site.log.read_text()


def test_after_kill_9_the_next_start_recovers_with_its_data(site):
    link = site.run("sign_in").stdout.strip()
    # A Redis that is still running is taken over by the next start.
    before = set(site.descendants()) - set(site.descendants("redis-server"))
    for server in site.descendants("bin/postgres"):
        server.kill()
    site.stop(signal.SIGKILL)
    site.up()
    assert httpx.get(link).status_code == 302
    assert not [process for process in before if is_alive(process)]


def test_ctrl_c_leaves_no_process(site):
    processes = site.descendants()
    assert len(processes) > 5
    assert site.stop(signal.SIGINT) == 0
    assert not [process for process in processes if is_alive(process)]
    assert health(site) is None
    site.up()


def test_a_taken_port_gets_a_plain_message_before_anything_starts(instance):
    with socket.create_server(("127.0.0.1", instance.port), reuse_port=True):
        refused = instance.run("up", "--port", instance.port, check=False)
    assert refused.returncode == 1
    assert refused.stderr == f"jobcache: Port {instance.port} is already in use. Choose another with --port.\n"
    assert not (instance.home / "postgres").exists()
