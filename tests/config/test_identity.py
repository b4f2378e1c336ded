import pytest

from config.errors import SetupError
from config.identity import identity_settings

OIDC = {"OIDC_ISSUER": "https://id.example.org/realms/a", "OIDC_CLIENT_ID": "jobs"}
STORE = OIDC | {"STORE_URL": "http://store:80/d", "STORE_ISSUER": "store", "STORE_KEYS_URL": "http://10.0.0.5/k"}


def read(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"JOBCACHE_{name}", value)
    return identity_settings()


def test_each_part_is_off_until_it_is_set(monkeypatch):
    assert read(monkeypatch, {"OIDC_ISSUER": "", "REQUIRE_SIGN_IN": ""}) is None
    optional = read(monkeypatch, OIDC | {"OIDC_CLIENT_SECRET": "zqsecret"})
    assert (optional.required, optional.store, optional.audience) == (False, None, "jobs")
    assert "zqsecret" not in repr(optional)
    assert read(monkeypatch, STORE).required


@pytest.mark.parametrize(
    ("variables", "cure"),
    [
        ({"REQUIRE_SIGN_IN": "1"}, "JOBCACHE_OIDC_ISSUER is missing"),
        ({"STORE_URL": "https://store.example.org"}, "JOBCACHE_OIDC_ISSUER is missing"),
        (OIDC | {"OIDC_CLIENT_ID": ""}, "JOBCACHE_OIDC_CLIENT_ID is missing"),
        (OIDC | {"OIDC_ISSUER": "id.example.org"}, "Write it as https://"),
        (OIDC | {"OIDC_ISSUER": "http://id.example.org"}, "in the clear"),
        (OIDC | {"OIDC_SECRET": "x"}, "JOBCACHE_OIDC_CLIENT_SECRET"),
        (OIDC | {"REQUIRE_SIGN_IN": "please"}, "1 or 0"),
        (STORE | {"STORE_KEYS_URL": ""}, "JOBCACHE_STORE_KEYS_URL is missing"),
        (STORE | {"STORE_ISSUER": OIDC["OIDC_ISSUER"]}, "the same as"),
        (STORE | {"STORE_FEATURES": "basic=serch"}, "search, market"),
        (STORE | {"REQUIRE_SIGN_IN": "0"}, "everyone has to sign in"),
    ],
)
def test_a_bad_setting_is_named_with_its_cure(monkeypatch, variables, cure):
    with pytest.raises(SetupError, match=cure):
        read(monkeypatch, variables)


def test_half_a_set_up_stops_the_start(instance):
    instance.environment["JOBCACHE_REQUIRE_SIGN_IN"] = "1"
    stopped = instance.run("up", "--port", instance.port, check=False)
    assert (stopped.returncode, stopped.stderr.startswith("jobcache: JOBCACHE_OIDC_ISSUER is missing")) == (1, True)
