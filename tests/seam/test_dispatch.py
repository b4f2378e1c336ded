import msgspec
import pytest

from seam import dispatch
from seam.messages.base import Invalid, Request
from seam.messages.search import Search


class Echo(Request[list[str]], frozen=True):
    operation = "tests.echo"
    words: list[str]


@pytest.fixture(autouse=True)
def echo():
    dispatch.register("core", Echo, lambda request: [*request.words, dispatch.current_zone.get()])
    dispatch.admit("tester", "secret", ["tests.*"])


def deliver(credential, **fields):
    return dispatch.deliver("tester", credential, "core", "tests.echo", msgspec.msgpack.encode(fields))


def test_a_call_runs_in_the_other_zone():
    assert dispatch.Caller("tester")(Echo(["hello"])) == ["hello", "core"]
    assert dispatch.current_zone.get() is None


def test_a_caller_needs_its_credential_and_a_declared_operation():
    assert deliver("secret", words=[])
    with pytest.raises(dispatch.NotAllowed):
        deliver("guess", words=[])
    with pytest.raises(dispatch.NotAllowed):
        dispatch.Caller("tester")(Search())
    with pytest.raises(dispatch.NotAllowed):
        dispatch.Caller("stranger")(Echo([]))


def test_an_unknown_field_is_refused():
    with pytest.raises(Invalid, match="workspace_id"):
        deliver("secret", words=[], workspace_id="7")
