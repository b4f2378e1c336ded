"""Logs name a request by its route pattern: never its path, query, host or address."""

import logging
import traceback


class PrivateFormatter(logging.Formatter):
    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        if not hasattr(record, "request") and not record.name.startswith(("django.request", "django.security")):
            return super().format(record)
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        message = f"{getattr(record, 'status_code', 'error')} on {f'/{match.route}' if match else 'no route'}"
        if record.levelno >= logging.ERROR and record.name == "django.request" and record.exc_info:
            message += _frames(record.exc_info[1])
        private = {"msg": message, "args": None, "exc_info": None, "exc_text": None}
        return super().format(logging.makeLogRecord(record.__dict__ | private))


def _frames(error: BaseException | None) -> str:
    """A traceback without the errors' own messages, which often quote the input."""
    if error is None:
        return ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{_frames(error.__cause__)}\n{frames}{type(error).__module__}.{type(error).__qualname__}"
