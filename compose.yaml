services:
  bot:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: redis://valkey:6379
    depends_on:
      valkey:
        condition: service_healthy
    restart: unless-stopped

  # It has no password, so it publishes no port: only the bot can reach it.
  valkey:
    image: valkey/valkey:8
    command: valkey-server --appendonly yes --maxmemory-policy noeviction
    volumes:
      - valkey:/data
    healthcheck:
      test: valkey-cli ping | grep -q PONG
      interval: 5s
    restart: unless-stopped

volumes:
  valkey:
