"""Where Postgres and Redis are, and which database and role each zone has. Connects to nothing."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from config.environment import address, malformed
from config.home import Home, derive

ZONES = ("core", "careervector", "jobcache_app")
# A zone's own alias is named after it, and owns its database. Any other alias only reads.
ZONE_OF_ALIAS = {**{zone: zone for zone in ZONES}, "core_read": "core"}


@dataclass(frozen=True)
class Stores:
    home: Home
    external_database: str = ""
    external_redis: str = ""

    @classmethod
    def from_environment(cls) -> Stores:
        home = Home.from_environment()
        if home.demo:  # fictional ads must never reach a real server
            return cls(home)
        return cls(home, address("DATABASE_URL"), address("REDIS_URL"))

    @property
    def postgres_data(self) -> Path:
        return self.home.path / "postgres"

    @property
    def postgres_sockets(self) -> Path:
        return self.home.sockets / "postgres"

    @property
    def redis_socket(self) -> Path:
        return self.home.sockets / "redis"

    @property
    def has_database(self) -> bool:
        return bool(self.external_database) or os.path.exists(self.postgres_data)  # noqa: PTH110 (never raises)

    @property
    def redis_url(self) -> str:
        return self.external_redis or f"unix://{self.redis_socket}"

    @property
    def broker_url(self) -> str:
        """The same server as `redis_url`, as Celery spells it."""
        if self.redis_url.startswith("unix://"):
            return re.sub(r"(?<=[?&])db=", "virtual_host=", self.redis_url.replace("unix", "redis+socket", 1))
        if self.redis_url.startswith("rediss://") and "ssl_cert_reqs=" not in self.redis_url:
            # Unlike redis-py, Celery trusts any certificate unless told.
            return f"{self.redis_url}{'&' if '?' in self.redis_url else '?'}ssl_cert_reqs=required"
        return self.redis_url

    @cached_property
    def admin(self) -> dict[str, Any]:
        """Connection parameters of the account that creates databases and roles. Nothing else uses it."""
        if not self.external_database:
            password = derive(self.home.secret, "postgres")
            where = {"host": str(self.postgres_sockets), "port": "5432", "dbname": "postgres"}
            return {**where, "user": "postgres", "password": password}
        import psycopg.conninfo

        try:
            return {"dbname": "postgres", **psycopg.conninfo.conninfo_to_dict(self.external_database)}
        except psycopg.ProgrammingError:
            raise malformed("DATABASE_URL") from None

    def role(self, alias: str) -> str:
        """Names start with the database named in DATABASE_URL, so that instances can share a server."""
        named = self.admin["dbname"]
        return f"{'jobcache' if named == 'postgres' else named}_{alias}"

    def database(self, alias: str) -> str:
        return self.role(ZONE_OF_ALIAS[alias])

    def login(self, alias: str) -> dict[str, Any]:
        """Connection parameters of an alias. Hosts that share a DATABASE_URL derive the same passwords."""
        password = derive(self.admin.get("password") or self.home.shared_secret, self.role(alias))
        return {**self.admin, "dbname": self.database(alias), "user": self.role(alias), "password": password}
