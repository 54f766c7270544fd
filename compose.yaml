# Settings go in a file named .env beside this one. See docs/hosting.md.
name: crossfire

services:
  site:
    build:
      context: .
      dockerfile: Containerfile
      args:
        BASE: ${BASE:-debian:bookworm-slim}
    init: true
    restart: unless-stopped
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    environment:
      CROSSFIRE_URL: ${CROSSFIRE_URL:-http://localhost:8000}
      CROSSFIRE_BACKUPS: ${CROSSFIRE_BACKUPS:-}
      CROSSFIRE_HOSTS: ${CROSSFIRE_HOSTS:-}
      CROSSFIRE_LIMITS: ${CROSSFIRE_LIMITS:-}
      CROSSFIRE_LOG: ${CROSSFIRE_LOG:-}
      CROSSFIRE_MAIL_FROM: ${CROSSFIRE_MAIL_FROM:-crossfire@localhost}
      CROSSFIRE_PROXIES: ${CROSSFIRE_PROXIES:-}
      CROSSFIRE_SECRET_KEY: ${CROSSFIRE_SECRET_KEY:-}
      CROSSFIRE_SMTP_HOST: ${CROSSFIRE_SMTP_HOST:-}
      CROSSFIRE_SMTP_PASSWORD: ${CROSSFIRE_SMTP_PASSWORD:-}
      CROSSFIRE_SMTP_PORT: ${CROSSFIRE_SMTP_PORT:-}
      CROSSFIRE_SMTP_SECURITY: ${CROSSFIRE_SMTP_SECURITY:-}
      CROSSFIRE_SMTP_USER: ${CROSSFIRE_SMTP_USER:-}
      CROSSFIRE_TIME_ZONE: ${CROSSFIRE_TIME_ZONE:-}
      DATABASE_URL: ${DATABASE_URL:-}
    volumes:
      - data:/data

  postgres:
    profiles: [postgres]
    # No later than the pg_dump of the site's base, which could not copy it before an upgrade.
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: crossfire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  data:
  postgres:
