# Added to docker-compose.yml, keeps the collections in PostgreSQL, which replicas can share.
services:
  paraphrase:
    environment:
      PARAPHRASE_STORE: postgresql://paraphrase@postgresql/paraphrase
      # Outside the URL, where it would have to be percent-encoded.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    depends_on:
      postgresql:
        condition: service_healthy

  postgresql:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: paraphrase
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the server that runs during the first start listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, paraphrase]
      interval: 2s
      timeout: 2s
      retries: 30
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  postgresql:
