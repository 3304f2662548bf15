# Put POSTGRES_PASSWORD, and any other settings, in a file named .env. See docs/deployment.md.

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # it rotates

x-console: &console
  <<: *service
  build:
    context: .
    args:
      EXTRAS: ${EXTRAS:-google,gcs}
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s # to hand unfinished results back to the queue
  extra_hosts: ["host.docker.internal:host-gateway"] # for agents and models on the host, also on Linux
  env_file: .env
  environment:
    DATABASE_URL: postgres://evalconsole@postgres:5432/evalconsole
    # Outside the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, to a long random text}
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
    - models:/models
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

x-check: &check
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 2m

services:
  web:
    <<: *console
    command: [evalconsole, serve, --no-worker]
    ports:
      - ${PUBLISH:-127.0.0.1:8000}:8000
    healthcheck:
      <<: *check
      test: [CMD, evalconsole, health, web]

  worker:
    <<: *console
    command: [evalconsole, worker]
    deploy:
      replicas: ${WORKERS:-2}
    healthcheck:
      <<: *check
      test: [CMD, evalconsole, health, worker]

  postgres:
    <<: *service
    image: postgres:15
    command: [postgres, -c, max_connections=300] # each process of the console may open 24
    shm_size: 256mb
    environment:
      POSTGRES_DB: evalconsole
      POSTGRES_USER: evalconsole
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, to a long random text}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *check
      # Over TCP, because the image's first start runs a temporary server on the Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, evalconsole]

  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""] # it holds only wake-ups
    healthcheck:
      <<: *check
      test: [CMD, redis-cli, -e, ping]

  ollama:
    <<: *service
    image: ollama/ollama
    profiles: [ollama]
    environment:
      OLLAMA_CONTEXT_LENGTH: ${OLLAMA_CONTEXT_LENGTH:-16384}
    volumes:
      - ollama:/root/.ollama
    healthcheck:
      <<: *check
      test: [CMD, ollama, list]

volumes:
  data:
  models:
  ollama:
  postgres:
