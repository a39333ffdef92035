# The values come from .env. See docs/hosting.md.
services:
  tallyho:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      DATABASE_URL: ${DATABASE_URL:-sqlite:///data/tallyho.sqlite}
      SERVER_QUOTA_MB: ${SERVER_QUOTA_MB:-}
      USER_QUOTA_MB: ${USER_QUOTA_MB:-}
      KEEP_DEPARTED_DAYS: ${KEEP_DEPARTED_DAYS:-}
      LOG_LEVEL: ${LOG_LEVEL:-info}
      HEALTH_PORT: ${HEALTH_PORT:-8080}
      HEALTH_HOST: ${HEALTH_HOST:-}
      SHARD_IDS: ${SHARD_IDS:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      DISCORD_API_URL: ${DISCORD_API_URL:-}
    volumes:
      - games:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  # Started only when COMPOSE_PROFILES=postgres.
  postgres:
    profiles: [postgres]
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: tallyho
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tallyho]
      interval: 5s
      retries: 12

volumes:
  games:
  postgres:
