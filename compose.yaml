# Copy .env.example to .env, put the token in it, and run `docker compose up -d`.
#
# To copy the backups out of the volume, and one back in as the bot's own user:
#   docker compose cp upcard:/data/backups .
#   docker compose run --rm -T --entrypoint dd upcard of=backups/copy.db <FILE
services:
  upcard:
    build: .
    env_file: .env
    environment:
      UPCARD_DATA_DIR: /data
      # The health check asks at this address. No port is published.
      UPCARD_METRICS: ${UPCARD_METRICS:-9100}
    volumes:
      - data:/data
    # So a UPCARD_DATABASE outside the volume stops the start, and is not lost at the next one.
    read_only: true
    restart: unless-stopped
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, upcard-health]
      interval: 30s
      timeout: 10s
      start_period: 2m

volumes:
  data:
    # Not named after this folder, so a release that is unpacked in another finds the same data.
    name: upcard
