# REPLICAS=3 docker compose -f deploy/compose.yaml up --build
# It needs a certificate and its key in deploy/tls/, as cert.pem and key.pem.
name: logitlab

services:
  app:
    build: ..
    deploy:
      replicas: ${REPLICAS:-2}
    environment:
      STREAMLIT_SERVER_BASE_URL_PATH: logitlab
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    restart: unless-stopped

  nginx:
    image: nginx:stable
    ports: ["${PORT:-443}:8443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/nginx/tls:ro
    depends_on:
      app:
        condition: service_healthy
        restart: true
    restart: unless-stopped
