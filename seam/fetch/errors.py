"""Why a request gave nothing. Each message is a plain sentence for the operator."""


class FetchError(Exception):
    """The base of every refusal."""


class BadUrl(FetchError):
    """Not a plain http or https address."""


class NotPublic(FetchError):
    """The host is, or resolves to, an address outside the public internet."""


class Unreachable(FetchError):
    """No connection could be made, or it broke."""


class TooSlow(FetchError):
    """The whole reply did not arrive in time."""


class TooLarge(FetchError):
    """The reply, once decompressed, is over the size limit."""


class Moved(FetchError):
    """A redirect to another host, too many redirects, or one that would turn a POST into a GET."""

    def __init__(self, message: str, host: str = "") -> None:
        super().__init__(message)
        self.host = host  # the other one


class Missing(FetchError):
    """404 or 410."""


class Busy(FetchError):
    """429 or a server error: trying later can help."""

    def __init__(self, message: str, retry_after: int | None = None, status: int = 429) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after  # seconds


class Refused(FetchError):
    """Any other status that is not a success."""

    def __init__(self, message: str, status: int | None = None, content: bytes = b"") -> None:
        super().__init__(message)
        self.status = status
        self.content = content  # the body of a 403, if it is short


class BadReply(FetchError):
    """The body is cut off, or is not what was asked for."""
