# docker compose up -d --build
services:
  upcard:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      UPCARD_DB: /data/upcard.db # Wins over .env, so the database can't end up off the volume.
    volumes:
      - upcard:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  upcard:
    name: upcard
