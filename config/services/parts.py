"""The flags of `jobcache up`, which choose what runs on this host."""

import argparse
from ipaddress import ip_address

from config.home import DEFAULT_PORT

PARTS = ("web", "worker", "scheduler")
QUEUES = ("default", "capture", "embed")


class Options(argparse.Namespace):
    port: int
    listen: str
    demo: bool
    starter: list[str] | None
    only: list[str] | None
    queues: list[str] | None
    web_processes: int | None

    def runs(self, part: str) -> bool:
        return part in (self.only or PARTS)


def parse(arguments: list[str], description: str) -> Options:
    parser = argparse.ArgumentParser("jobcache up", description=description)
    add = parser.add_argument
    add("--port", type=_port, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    add("--listen", type=_address, default="127.0.0.1", metavar="ADDRESS", help="default: %(default)s")
    add("--web-processes", type=_count, metavar="N", help="default: one a core, up to eight")
    ads = parser.add_mutually_exclusive_group()
    ads.add_argument("--demo", action="store_true", help="run on a fictional market, in a data folder of its own")
    ads.add_argument(
        "--starter", nargs="*", metavar="TAG", help="capture well-known employers: all, or by industry or country"
    )
    several = parser.add_argument_group("on several machines").add_argument
    several("--only", nargs="+", action="extend", choices=PARTS, metavar="PART", help=f"of {', '.join(PARTS)}")
    several("--queues", nargs="+", action="extend", choices=QUEUES, metavar="QUEUE", help=f"of {', '.join(QUEUES)}")
    options = parser.parse_args(arguments, Options())
    if options.queues and "worker" not in (options.only or ()):
        parser.error("--queues goes with --only worker")
    if options.only and options.demo:
        parser.error("the demo runs whole, so leave out --only")
    return options


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 256:
        raise argparse.ArgumentTypeError("give a number from 1 to 256")
    return int(text)


def _address(text: str) -> str:
    try:
        return str(ip_address(text))
    except ValueError:
        raise argparse.ArgumentTypeError("give an IP address, such as 0.0.0.0 for every interface") from None
