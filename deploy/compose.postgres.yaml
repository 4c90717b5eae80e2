# Adds PostgreSQL. In .env, set POSTGRES_PASSWORD, and COMPOSE_FILE=compose.yaml:compose.postgres.yaml
services:
  vttbridge:
    environment:
      VTTBRIDGE_DATABASE_URL: postgresql://vttbridge@postgres/vttbridge
      # Kept out of the address, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    logging:
      driver: local
    environment:
      POSTGRES_USER: vttbridge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, vttbridge]
      interval: 5s
      start_period: 30s

volumes:
  postgres:
