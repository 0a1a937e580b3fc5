# Fracas behind one port, with as many API processes and workers as you like. See docs/operations.md.
name: fracas

x-fracas: &fracas
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: .env # Any other FRACAS_ setting can go here.
      required: false
  depends_on:
    redis:
      condition: service_healthy

x-redis-url: &redis-url
  FRACAS_REDIS_URL: redis://:${REDIS_PASSWORD:?put one in .env, from openssl rand -hex 32}@redis:6379

x-often: &often
  interval: 5s
  timeout: 5s
  retries: 3
  start_period: 30s

services:
  proxy:
    image: caddy:2-alpine
    restart: unless-stopped
    ports: ["${PUBLISH:-127.0.0.1:8420}:8420"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "proxy:/data"]
    depends_on:
      api:
        condition: service_healthy
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8421"]

  api:
    <<: *fracas
    command: [api, --port, "8420"]
    deploy:
      replicas: ${API_REPLICAS:-2}
    environment:
      <<: *redis-url
      FRACAS_ADMIN_TOKEN: ${FRACAS_ADMIN_TOKEN:?put one in .env, from openssl rand -hex 32}
      FRACAS_HOST: 0.0.0.0
      FRACAS_PUBLIC_URL: ${FRACAS_PUBLIC_URL:-}
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8420/readyz')"]

  worker:
    <<: *fracas
    command: [worker]
    deploy:
      replicas: ${WORKER_REPLICAS:-2}
    environment:
      <<: *redis-url
      FRACAS_HEARTBEAT_FILE: /tmp/heartbeat
    healthcheck:
      <<: *often
      test: [CMD-SHELL, "find /tmp/heartbeat -newermt '15 seconds ago' | grep -q ."]

  discord: # See docs/discord.md.
    <<: *fracas
    profiles: [discord]
    command: [discord]
    env_file: [] # It is a client, and gets none of the service's secrets.
    depends_on:
      api:
        condition: service_healthy
    environment:
      FRACAS_URL: http://api:8420
      FRACAS_TOKEN: ${DISCORD_KEY:-}
      FRACAS_DISCORD_TOKEN: ${DISCORD_TOKEN:-}

  redis:
    image: redis:8
    restart: unless-stopped
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?put one in .env, from openssl rand -hex 32}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --no-appendfsync-on-rewrite
      - "no"
      - --aof-use-rdb-preamble # So that any Redis from 7 on, or Valkey, can read the volume.
      - "no"
      - --maxmemory
      - ${REDIS_MAXMEMORY:-0}
      - --maxmemory-policy
      - noeviction
      - --save
      - ""
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *often
      start_period: 10m # Loading a large append-only file takes a while.
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]

volumes:
  proxy:
  redis:
