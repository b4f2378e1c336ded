"""Which board a request is for, and what happens to its answer on the way."""

import hashlib
import json
import re
import threading
import time
from dataclasses import replace
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from tests.support.mirror import Answer, Mirror, running
from tests.support.simulator import detailed, whole
from tests.support.simulator.boards import Ask, Board
from zones.core.capture.connectors import locate

# A board's public address, the start of its requests, and the end of a request for one posting.
_PLATFORMS = {
    "greenhouse": ("job-boards.greenhouse.io/{}", r"boards-api\.greenhouse\.io/v1/boards/([^/?]+)", None),
    "lever": ("jobs.lever.co/{}", r"api\.lever\.co/v0/postings/([^/?]+)", None),
    "ashby": ("jobs.ashbyhq.com/{}", r"api\.ashbyhq\.com/posting-api/job-board/([^/?]+)", None),
    "smartrecruiters": (
        "careers.smartrecruiters.com/{}", r"api\.smartrecruiters\.com/v1/companies/([^/]+)", r"/postings/(\w+)",
    ),
    "recruitee": ("{}.recruitee.com", r"([^./]+)\.recruitee\.com/", None),
    "workable": ("apply.workable.com/{}", r"apply\.workable\.com/api/v1/widget/accounts/([^/?]+)", None),
    "workday": ("{}.wd5.myworkdayjobs.com/External", r"([^./]+)\.wd\d+\.myworkdayjobs\.com/", r"/job/.*_(\w+)$"),
    "oracle": (
        "{}.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1",
        r"([^./]+)\.fa\.[\w.]*oraclecloud\.com/", r'ById;Id="(\w+)"',
    ),
    "icims": ("careers-{}.icims.com", r"(?:careers-)?([^./]+)\.icims\.com/", r"/jobs/(\d+)/"),
    "taleo": (
        "{}.taleo.net/careersection/ex/jobsearch.ftl",
        r"(?:\w+\.tbe\.taleo\.net/.*org=(\w+)|([^./]+)\.taleo\.net/)", r"[?&](?:job|rid)=(\w+)",
    ),
    "personio": ("{}.jobs.personio.com", r"([^./]+)\.jobs\.personio\.(?:com|de)/", None),
    "teamtailor": ("{}.teamtailor.com", r"([^./]+)\.(?:na\.)?teamtailor\.com/", None),
    "bamboohr": ("{}.bamboohr.com/careers", r"([^./]+)\.bamboohr\.com/", r"/careers/(\w+)/detail"),
    "breezy": ("{}.breezy.hr", r"([^./]+)\.breezy\.hr/", r"/p/(\w+)"),
    "rippling": (
        "ats.rippling.com/{}/jobs", r"api\.rippling\.com/platform/api/ats/v1/board/([^/]+)", r"/jobs/(\w+)",
    ),
    "pinpoint": ("{}.pinpointhq.com", r"([^./]+)\.pinpointhq\.com/", None),
    "site": ("careers.{}.example", r"careers\.([^./]+)\.example/", r"^(.*/jobs/\w+)$"),
}  # fmt: skip
PLATFORMS = tuple(_PLATFORMS)
_WITH_ETAGS = ("greenhouse", "lever", "ashby", "smartrecruiters")
_UNKNOWN = {
    "smartrecruiters": Answer({"offset": 0, "limit": 100, "totalFound": 0, "content": []}),
    "workday": Answer({"errorCode": "HTTP_422"}, 422),
    "personio": Answer(status=307, headers={"Location": "https://personio.com/"}),
    "bamboohr": Answer(status=302, headers={"Location": "https://www.bamboohr.com/"}),
    "breezy": Answer(status=302, headers={"Location": "https://breezy.hr/"}),
}


class _SiteBoard(Board):
    def add(self, **stated):
        return super().add(**{"id": f"{self.url}/jobs/{self.made + 1}"} | stated)


class Simulator(Mirror):
    request_queue_size = 256

    def __init__(self, port=0):
        super().__init__(port)
        self.latency = 0  # seconds
        self.boards = {}
        self._lock = threading.Lock()

    def add_board(self, platform, name, *, jobs=0, url=None, **options):
        """`options` are fields of Board. Its address is made from its name, unless `url` gives one."""
        url = url or "https://" + _PLATFORMS[platform][0].format(re.sub(r"[^a-z0-9]", "", name.lower()))
        connector, token = locate(url)
        board = (_SiteBoard if platform == "site" else Board)(platform, name, token, url, **options)
        on_own_host = self._key(f"{url.removeprefix('https://')}/")
        self.boards[on_own_host or (connector.platform, token.lower())] = board
        for _ in range(jobs):
            board.add()
        return board

    def answer(self, request):
        key = self._key(request.url)
        if not key or request.url in self.routes or request.url.partition("?")[0] in self.routes:
            return super().answer(request)
        self.requests.append(request)
        board = self.boards.get(key)
        time.sleep(self.latency + (board.latency if board else 0))
        if not board or board.gone:
            return _UNKNOWN.get(key[0], detailed.NOT_FOUND)
        pattern = _PLATFORMS[board.platform][2]
        posting = pattern and re.search(pattern, f"https://{unquote(request.url)}")
        with self._lock:
            board.details += bool(posting)
            board.lists += not posting
            fault = board.next_fault("detail" if posting else "list")
        shown = replace(board, jobs={}) if fault and not fault.spoil else board
        answer = _as_bytes(self._honest(shown, request, posting))
        if fault and fault.spoil:
            return fault.spoil(answer)
        return _tagged(answer, request) if board.etags and board.platform in _WITH_ETAGS else answer

    def _key(self, url):
        for platform, (_, start, _) in _PLATFORMS.items():
            if found := re.match(start, url):
                return platform, unquote(found[found.lastindex]).lower()
        return None

    def _honest(self, board, request, posting):
        if posting:
            return getattr(detailed, f"{board.platform}_detail")(board, board.jobs.get(posting[1]))
        url = urlsplit(f"https://{request.url}")
        body = json.loads(request.body) if request.body else None
        ask = Ask(url.netloc, url.path, dict(parse_qsl(url.query)), body, request.headers)
        return (getattr(whole, board.platform, None) or getattr(detailed, board.platform))(board, ask)


def _as_bytes(answer):
    answer = answer if isinstance(answer, Answer) else Answer(answer)
    if isinstance(answer.body, bytes):
        return answer
    return Answer(json.dumps(answer.body).encode(), answer.status, {"Content-Type": "application/json"})


def _tagged(answer, request):
    etag = f'W/"{hashlib.sha1(answer.body).hexdigest()}"'
    if request.headers.get("If-None-Match") == etag:
        return Answer(status=304, headers={"ETag": etag})
    return replace(answer, headers=answer.headers | {"ETag": etag})


def running_simulator(port=0):
    return running(Simulator(port))


@pytest.fixture
def simulator(monkeypatch):
    """A running simulator that JOBCACHE_FETCH_VIA points at."""
    with running_simulator() as server:
        monkeypatch.setenv("JOBCACHE_FETCH_VIA", server.url)
        yield server
