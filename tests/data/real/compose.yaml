name: shop

x-common: &common
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m }

services:
  web:
    <<: *common
    build: ./web
    command: serve --hosts a,b
    ports:
      - "8080:80"
      - 22:22
    environment:
      DEBUG: no
      TERM:
    depends_on:
      db:
        condition: service_healthy
    labels:
      proxy.http.rule: Host(`shop.example.test`)
    networks:
      front:
      back:
  worker:
    <<: *common
    build:
      context: .
      target: worker
    command: ["work", "--queue", "mail"]
    depends_on: [db]
  db:
    image: postgres:17
    environment:
      - POSTGRES_DB=shop
      - TZ
    healthcheck:
      test: ["CMD-SHELL", "pg_isready -d $${POSTGRES_DB}"]
      interval: 5s
    volumes:
      - db-data:/var/lib/postgresql/data

volumes:
  db-data:
  cache:
  uploads.v2:
  backups:
    external: true

networks:
  front:
  back: {}
