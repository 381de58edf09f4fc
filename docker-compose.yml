# Put SECRET_KEY and POSTGRES_PASSWORD in a file named .env first. docs/running.md has the steps.
x-samesuit: &samesuit
  build: .
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  env_file: .env
  environment:
    SECRET_KEY: ${SECRET_KEY:?put a long random SECRET_KEY in .env}
    DATABASE_URL: postgres://samesuit:${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}@postgres/samesuit
    REDIS_URL: redis://redis
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  healthcheck:
    test: find /tmp/alive -mmin -2 | grep -q .
    interval: 30s
    start_period: 2m

services:
  postgres:
    image: postgres:17
    shm_size: 256mb
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: samesuit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username samesuit
      interval: 5s
      retries: 12

  # It holds nothing that the database does not, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: redis-cli ping
      interval: 5s

  migrate:
    <<: *samesuit
    command: samesuit migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck: {disable: true}

  web:
    <<: *samesuit
    command: samesuit serve --host 0.0.0.0
    ports: ["${SAMESUIT_LISTEN:-127.0.0.1:8000}:8000"]
    healthcheck:
      test: python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/readyz')"
      interval: 10s
      start_period: 30s

  claims:
    <<: *samesuit
    command: samesuit worker claims --heartbeat /tmp/alive

  solver:
    <<: *samesuit
    command: samesuit worker solver dealing --heartbeat /tmp/alive

  # Making a deal can take many seconds, so one worker is kept for searches that a player is waiting for.
  hints:
    <<: *samesuit
    command: samesuit worker solver --heartbeat /tmp/alive

  beat:
    <<: *samesuit
    command: samesuit beat --heartbeat /tmp/alive

volumes:
  data:
  postgres:
