"""Logs name a request by its route pattern: never its path, query, host or address.

An error that passed through code which handles people's data is logged without its message.
"""

import logging
import traceback

from django.db import InterfaceError, OperationalError

_PERSONAL = ("zones.careervector", "zones.jobcache_app", "seam.edge", "zones.core.lanes", "zones.core.recommend")


class PrivateFormatter(logging.Formatter):
    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        if not hasattr(record, "request") and not record.name.startswith(("django.request", "django.security")):
            error = record.exc_info[1] if record.exc_info else None
            return self._with(record, _background(record, error)) if _is_withheld(error) else super().format(record)
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        message = f"{getattr(record, 'status_code', 'error')} on {f'/{match.route}' if match else 'no route'}"
        if record.levelno >= logging.ERROR and record.name == "django.request" and record.exc_info:
            message += _frames(record.exc_info[1])
        return self._with(record, message)

    def _with(self, record: logging.LogRecord, message: str) -> str:
        private = {"msg": message, "args": None, "exc_info": None, "exc_text": None}
        return super().format(logging.makeLogRecord(record.__dict__ | private))


def _is_outage(error: BaseException | None) -> bool:
    """The server could not be asked, or is going away. Its refusals of a statement have other codes."""
    code = getattr(getattr(error, "__cause__", None), "sqlstate", None) or "08"
    return isinstance(error, OperationalError | InterfaceError) and code.startswith(("08", "57P"))


def _is_withheld(error: BaseException | None) -> bool:
    frames = traceback.walk_tb(error.__traceback__) if error else ()
    return _is_outage(error) or any(frame.f_globals.get("__name__", "").startswith(_PERSONAL) for frame, _ in frames)


def _background(record: logging.LogRecord, error: BaseException | None) -> str:
    task = getattr(record, "data", {}).get("name")  # Celery's own sentence quotes the error
    what = f"Task {task} failed" if task else record.getMessage()
    return f"{what}: a database is out of reach" if _is_outage(error) else what + _frames(error)


def _frames(error: BaseException | None) -> str:
    """A traceback without the errors' own messages, which often quote the input."""
    if error is None:
        return ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{_frames(error.__cause__)}\n{frames}{type(error).__module__}.{type(error).__qualname__}"
