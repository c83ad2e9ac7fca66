# nginx, two instances and Redis on one Linux machine:
#
#   PUBLIC_IP=203.0.113.7 CERTS=/etc/rooftop/certs docker compose up --build --detach
#
# CERTS holds fullchain.pem and privkey.pem. Open TCP 443, and UDP 3478, 3479 and 61000-61999.
# The host's network is used because STUN must see players' own addresses, and because publishing a
# thousand ports starts a thousand proxies.
name: rooftop

x-instance: &instance
  build:
    context: ../..
    dockerfile: signaling/deploy/Dockerfile
  network_mode: host
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  ulimits:
    nofile: 65536
  depends_on: [redis]

x-settings: &settings
  ROOFTOP_PUBLIC_IP: ${PUBLIC_IP:?set PUBLIC_IP to the address at which players reach this machine}
  ROOFTOP_ACCESS_KEY: ${ACCESS_KEY:-}
  ROOFTOP_REDIS: redis://127.0.0.1:6390
  ROOFTOP_TRUSTED_PROXY: 127.0.0.1
  ROOFTOP_RELAY_SHARED_PORTS: 61000-61999

services:
  signal-a:
    <<: *instance
    environment:
      <<: *settings
      ROOFTOP_LISTEN: 127.0.0.1:8081
      ROOFTOP_METRICS: 127.0.0.1:9081
      ROOFTOP_STUN: ":3478"
      ROOFTOP_RELAY_PORTS: 61000-61499

  signal-b:
    <<: *instance
    environment:
      <<: *settings
      ROOFTOP_LISTEN: 127.0.0.1:8082
      ROOFTOP_METRICS: 127.0.0.1:9082
      ROOFTOP_STUN: ":3479"
      ROOFTOP_RELAY_PORTS: 61500-61999

  redis:
    image: redis:7-alpine
    command: [redis-server, --bind, 127.0.0.1, --port, "6390", --save, ""]
    network_mode: host
    restart: unless-stopped

  nginx:
    image: nginx:stable-alpine
    network_mode: host
    restart: unless-stopped
    ulimits:
      nofile: 65536
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ${CERTS:?set CERTS to the folder that holds fullchain.pem and privkey.pem}:/etc/nginx/certs:ro
    depends_on: [signal-a, signal-b]
