FROM python:3.12-slim
RUN --mount=target=/source,rw pip install --no-cache-dir /source \
    && useradd --uid 1000 upcard \
    && install --directory --owner upcard /data
USER upcard
WORKDIR /data
VOLUME /data
ENV UPCARD_DB=/data/upcard.db
HEALTHCHECK --interval=15s --start-period=2m --retries=2 CMD ["upcard", "health"]
ENTRYPOINT ["upcard"]
