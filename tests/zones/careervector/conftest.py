"""A workspace with a client for its API and one for its pages. `open_workspace()` gives a further one."""

from dataclasses import dataclass

import pytest
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from zones.careervector.workspaces.access import DOOR
from zones.careervector.workspaces.models import Workspace
from zones.careervector.workspaces.operations import create_workspace


@dataclass
class Opened:
    workspace: Workspace
    token: str
    api: APIClient
    pages: Client


@pytest.fixture
def open_workspace(databases):
    def opened():
        workspace, token = create_workspace(now=timezone.now())
        api, pages = APIClient(), Client()
        api.default_format = "json"  # pass format="multipart" for an upload
        api.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
        pages.cookies[DOOR.cookie] = token
        return Opened(workspace, token, api, pages)

    return opened


@pytest.fixture
def mine(open_workspace):
    return open_workspace()


@pytest.fixture
def workspace(mine):
    return mine.workspace


@pytest.fixture
def api(mine):
    return mine.api


@pytest.fixture
def pages(mine):
    return mine.pages
