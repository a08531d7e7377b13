# The service and its cache, on the CPU. For a GPU or PostgreSQL, see COMPOSE_FILE in .env.example.
name: paraphrase

services:
  paraphrase:
    build:
      context: .
      dockerfile: docker/Dockerfile
    image: paraphrase:cpu
    pull_policy: build
    ports:
      - "127.0.0.1:${PORT:-8000}:8000"
    environment:
      PARAPHRASE_REDIS_URL: redis://redis:6379/0
      PARAPHRASE_DEVICE: cpu
      # Other containers call the service by this name.
      PARAPHRASE_ALLOWED_HOSTS: paraphrase,${PARAPHRASE_ALLOWED_HOSTS:-}
      # These take their values from .env or the shell, if they are set there.
      PARAPHRASE_API_KEYS:
      PARAPHRASE_MODELS:
      PARAPHRASE_DEFAULT_MODEL:
      PARAPHRASE_WORKERS:
      PARAPHRASE_THREADS:
      PARAPHRASE_MAX_QUEUE:
      PARAPHRASE_MAX_BODY_BYTES:
      PARAPHRASE_MAX_ARTICLE_CHARS:
      PARAPHRASE_MAX_BATCH_PAIRS:
      PARAPHRASE_MAX_MINE_TEXTS:
      PARAPHRASE_MAX_COLLECTION_TEXTS:
      PARAPHRASE_CACHE_SECONDS:
      PARAPHRASE_CACHE_BYTES:
    volumes:
      - store:/store
      # Fill it with `docker compose run --rm paraphrase paraphrase download`.
      - downloads:/downloads
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=4); c.request('GET', '/ready'); exit(c.getresponse().status != 200)"
      interval: 10s
      timeout: 5s
      start_period: 60s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # The service gives requests in hand 60 s to finish.
    stop_grace_period: 70s
    restart: unless-stopped
    logging:
      driver: local

  redis:
    image: redis:8-alpine
    # A cache: bounded, never saved, and reachable only from the service.
    command: [redis-server, --maxmemory, 256mb, --maxmemory-policy, allkeys-lru, --save, "", --appendonly, "no"]
    user: redis
    mem_limit: 384m
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      timeout: 2s
      retries: 15
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  store:
  downloads:
