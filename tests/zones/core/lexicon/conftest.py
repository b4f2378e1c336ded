from io import StringIO

import pytest
from django.core.management import call_command

from tests.support.mirror import mirror  # noqa: F401
from zones.core.lexicon import seed
from zones.core.lexicon.queries import current_matcher, look_again

SEED = """\
Python | tool
Kubernetes | tool | k8s
Go? | tool | Golang
Jira | tool
Amazon Web Services | tool | AWS
Code review | knowledge
"""


@pytest.fixture
def release(databases, monkeypatch, tmp_path_factory):
    """Installs a small seed. Calling it is an upgrade to one with other lines."""

    def install(lines):
        folder = tmp_path_factory.mktemp("seed")
        (folder / "software.txt").write_text(lines)
        monkeypatch.setattr(seed, "DATA", folder)
        look_again()

    install(SEED)
    install.lines = SEED
    yield install
    look_again()


@pytest.fixture
def found(release):
    return lambda text: [match.skill.id for match in current_matcher().find(text)]


@pytest.fixture
def load(release, tmp_path_factory):
    """Runs `import_taxonomy` on a folder of these files."""

    def run(source, files):
        folder, output = tmp_path_factory.mktemp("taxonomy"), StringIO()
        for name, content in files.items():
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("import_taxonomy", source, folder, stdout=output, verbosity=0)
        return output.getvalue()

    return run
