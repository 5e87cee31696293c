# docker compose up --detach; then docker compose logs web, for the first password. See docs/setup.md.
name: hostscope

x-confined: &confined
  user: "10001:10001"
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-logging: &logging
  driver: local

x-hostscope: &hostscope
  <<: *confined
  build: .
  init: true
  logging: *logging
  tmpfs: [/tmp]
  volumes: ["home:/data", "secrets:/secrets:ro"]

x-connections: &connections
  DATABASE_URL: postgresql://hostscope@database:5432/hostscope
  DATABASE_PASSWORD_FILE: /secrets/database
  CELERY_BROKER_URL: redis://queue:6379/0
  CELERY_BROKER_PASSWORD_FILE: /secrets/queue

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 6

services:
  secrets:
    <<: *hostscope
    command: [hostscope, make_secrets, /secrets]
    volumes: ["home:/data", "secrets:/secrets"]
    network_mode: none

  database:
    # Its entry point reads the password as root, then runs the server as the user postgres.
    image: postgres:15-bookworm
    command: [postgres, -c, max_connections=200, -c, shared_buffers=512MB, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: hostscope
      POSTGRES_PASSWORD_FILE: /secrets/database
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8 --data-checksums --auth-host=scram-sha-256
    volumes: ["database:/var/lib/postgresql/data", "secrets:/secrets:ro"]
    networks: [inside]
    shm_size: 512mb
    security_opt: ["no-new-privileges:true"]
    logging: *logging
    restart: unless-stopped
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      <<: *health
      # Over TCP, since the server that initialises a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=hostscope]
      start_period: 2m

  queue:
    <<: *confined
    image: redis:7.2-bookworm
    # It saves nothing: jobs are rows in the database, and a lost message is sent again.
    command: [redis-server, /secrets/redis.conf, --port, "6379", --save, ""]
    volumes: ["secrets:/secrets:ro"]
    networks: [inside]
    logging: *logging
    restart: unless-stopped
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      <<: *health
      test: [CMD-SHELL, 'REDISCLI_AUTH="$$(cat /secrets/queue)" redis-cli -p 6379 ping | grep -q PONG']

  web:
    <<: *hostscope
    command: [hostscope, serve, --host, 0.0.0.0, --port, "8000", --no-worker]
    environment:
      <<: *connections
      HOSTSCOPE_URL: ${HOSTSCOPE_URL:-http://localhost}
      # A proxy on the host arrives from Docker's gateway, whose address varies.
      HOSTSCOPE_PROXY: ${HOSTSCOPE_PROXY:-*}
    ports: ["${HOSTSCOPE_BIND:-127.0.0.1}:${HOSTSCOPE_PORT:-8000}:8000"]
    # Docker publishes no port of an internal network.
    networks: [inside, published]
    restart: unless-stopped
    depends_on:
      database: {condition: service_healthy}
      queue: {condition: service_healthy}
    healthcheck:
      <<: *health
      test:
        - CMD
        - python
        - -c
        - >-
          from http.client import HTTPConnection; web = HTTPConnection("127.0.0.1", 8000, timeout=8);
          web.request("GET", "/health"); raise SystemExit(web.getresponse().status != 200)
      start_period: 10m # an upgrade may have to migrate

  worker:
    <<: *hostscope
    command: [hostscope, worker]
    environment: *connections
    networks: [inside]
    deploy:
      replicas: ${HOSTSCOPE_WORKERS:-1}
    restart: unless-stopped
    # So that it is the web service that migrates, and whose log has the first password.
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *health
      # A live worker touches its file every five seconds.
      test: [CMD-SHELL, 'find "$$HOSTSCOPE_HOME/workers" -name "$$(uname -n)-*" -mmin -1 | grep -q .']
      start_period: 1m

networks:
  inside: {internal: true}
  published: {}

volumes:
  database: {}
  home: {}
  secrets: {}
