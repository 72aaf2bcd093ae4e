# Expects the /etc/condorbot that `condorbot setup --container` writes: see docs/install.md.
services:
  condorbot:
    image: condorbot
    build:
      context: ..
      dockerfile: deploy/Containerfile
    env_file: /etc/condorbot/environment
    environment:
      CONDORBOT_LISTEN: 0.0.0.0:3000
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - /etc/condorbot:/etc/condorbot:ro
      - state:/var/lib/condorbot
    tmpfs: /tmp
    read_only: true
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 2m

volumes:
  state:
