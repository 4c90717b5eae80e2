# vttbridge behind Caddy, which gets the https certificate. Put DOMAIN in a .env file beside this one.
name: vttbridge

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  vttbridge:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      # Safe only because no port is published here, so every request has come through Caddy.
      VTTBRIDGE_TRUSTED_PROXY: "*"
      TZ: ${TZ:-UTC}
    volumes: ["data:/data"]
    tmpfs: [/tmp]
    stop_grace_period: 20s

  caddy:
    <<: *service
    image: caddy:2.11-alpine
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in deploy/.env to the name that points at this server}
      UPSTREAM: vttbridge:8420
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    tmpfs: [/config]

volumes:
  data:
  certificates:
