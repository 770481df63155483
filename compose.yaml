services:
  bindwatch:
    build: .
    init: true
    restart: unless-stopped
    # Long enough to finish the requests in flight.
    stop_grace_period: 45s
    ports:
      - "127.0.0.1:4680:4680"
    environment:
      DATABASE_URL: postgres://bindwatch@postgres/bindwatch
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      BINDWATCH_ENCRYPTION_KEY: ${BINDWATCH_ENCRYPTION_KEY:?make one with openssl rand -base64 32, and keep it}
      BINDWATCH_ENCRYPTION_KEY_LOST: ${BINDWATCH_ENCRYPTION_KEY_LOST:-}
      BINDWATCH_PUBLIC_URL: ${BINDWATCH_PUBLIC_URL:-http://127.0.0.1:4680}
      BINDWATCH_ADMIN_KEY: ${BINDWATCH_ADMIN_KEY:-}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 512mb
    command: postgres -c shared_buffers=256MB -c max_wal_size=2GB -c max_locks_per_transaction=512
    environment:
      POSTGRES_USER: bindwatch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username bindwatch
      interval: 2s
      retries: 30

volumes:
  postgres:
