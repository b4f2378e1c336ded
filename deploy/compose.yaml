# This file has not been run. docs/hosting.md gives the steps.
name: jobcache

x-jobcache: &jobcache
  image: jobcache
  build:
    context: ..
    dockerfile: deploy/Dockerfile
    args: [PIP_EXTRA_INDEX_URL]
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  env_file: .env
  environment:
    DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?set it in .env}@postgres/postgres
    REDIS_URL: redis://redis/0
    JOBCACHE_BASE_URL: ${JOBCACHE_BASE_URL:?set it in .env}
    JOBCACHE_SECRET: ${JOBCACHE_SECRET:?set it in .env}
    JOBCACHE_TRUSTED_PROXIES: 172.28.0.2
    # From the shell as well as .env, or exporting them would leave the site open. Empty counts as unset.
    JOBCACHE_OIDC_ISSUER: ${JOBCACHE_OIDC_ISSUER:-}
    JOBCACHE_OIDC_CLIENT_ID: ${JOBCACHE_OIDC_CLIENT_ID:-}
    JOBCACHE_OIDC_CLIENT_SECRET: ${JOBCACHE_OIDC_CLIENT_SECRET:-}
    JOBCACHE_OIDC_SCOPES: ${JOBCACHE_OIDC_SCOPES:-}
    JOBCACHE_OIDC_AUDIENCE: ${JOBCACHE_OIDC_AUDIENCE:-}
    JOBCACHE_OIDC_ROLES_CLAIM: ${JOBCACHE_OIDC_ROLES_CLAIM:-}
    JOBCACHE_OIDC_OWNER_ROLE: ${JOBCACHE_OIDC_OWNER_ROLE:-}
    JOBCACHE_REQUIRE_SIGN_IN: ${JOBCACHE_REQUIRE_SIGN_IN:-}
    JOBCACHE_STORE_URL: ${JOBCACHE_STORE_URL:-}
    JOBCACHE_STORE_ISSUER: ${JOBCACHE_STORE_ISSUER:-}
    JOBCACHE_STORE_KEYS_URL: ${JOBCACHE_STORE_KEYS_URL:-}
    JOBCACHE_STORE_AUDIENCE: ${JOBCACHE_STORE_AUDIENCE:-}
    JOBCACHE_STORE_FEATURES: ${JOBCACHE_STORE_FEATURES:-}
  # Each container gets a /data of its own from the image, for its index.
  volumes: ["backups:/data/backups", "models:/models"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *jobcache
    command: up --only web --listen 0.0.0.0 --web-processes 2
    deploy: { replicas: 2 }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 10m

  worker:
    <<: *jobcache
    command: up --only worker scheduler --queues default

  crawler:
    <<: *jobcache
    command: up --only worker --queues capture embed

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    # A failed statement holds what someone searched for.
    command: >-
      postgres -c max_connections=200 -c shared_buffers=1GB -c max_wal_size=4GB -c jit=off
      -c log_min_error_statement=panic -c log_error_verbosity=terse
    shm_size: 1gb
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      start_period: 1m

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro", "./tls:/etc/nginx/tls:ro"]
    networks:
      default: { ipv4_address: 172.28.0.2 }
    depends_on:
      web: { condition: service_started, restart: true }

networks:
  default:
    ipam:
      config: [{ subnet: 172.28.0.0/24, ip_range: 172.28.0.128/25 }]

volumes:
  postgres:
  backups:
  models:
