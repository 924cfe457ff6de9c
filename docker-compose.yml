# Winnow with PostgreSQL, Redis and Celery workers. Put POSTGRES_PASSWORD in a file named .env
# beside this one, then run `docker compose up -d`. See docs/deployment.md.
name: winnow

x-winnow: &winnow
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://winnow:${POSTGRES_PASSWORD:?set it in .env, in letters and digits}@postgres/winnow
    REDIS_URL: redis://redis/0

x-checks: &checks
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 30s

services:
  web:
    <<: *winnow
    command: winnow serve --host 0.0.0.0 --no-browser --no-worker
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["web:/data", "pdfs:/data/pdfs"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *checks
      start_period: 1h # it answers only once it has migrated the database
      # With no proxy, or HTTP_PROXY would take the request.
      test: ["CMD", "python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *winnow
    command: winnow worker
    cpu_shares: 256 # a quarter of the web's, so that decisions come first
    volumes: ["worker:/data", "pdfs:/data/pdfs"]
    depends_on:
      web: {condition: service_started} # the worker waits for its migration, however long that takes
    healthcheck: &reaches-redis
      <<: *checks
      test: ["CMD", "python", "-c", "import os, redis; redis.from_url(os.environ['REDIS_URL']).ping()"]

  beat:
    <<: *winnow
    command: winnow beat
    depends_on:
      redis: {condition: service_healthy}
    healthcheck: *reaches-redis

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: winnow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *checks
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=winnow"]

  redis:
    image: redis:7
    restart: unless-stopped
    # Pending work is in PostgreSQL, so Redis keeps nothing on disk.
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    healthcheck:
      <<: *checks
      test: ["CMD", "redis-cli", "ping"]

volumes:
  pdfs:
  postgres:
  web:
  worker:
