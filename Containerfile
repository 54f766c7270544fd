# Crossfire, with its data in the volume /data. Any Debian 12 or 13 image will do as the base.
ARG BASE=debian:bookworm-slim
FROM $BASE

# pg_dump saves the copy before an upgrade, and the fonts are for PDFs.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates fonts-dejavu-core postgresql-client python3-venv \
    && rm -r /var/lib/apt/lists/*
RUN useradd --system --uid 800 --user-group crossfire \
    && install --directory --owner crossfire --group crossfire --mode 700 /data

COPY requirements.txt /source/
RUN python3 -m venv /opt/crossfire \
    && /opt/crossfire/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN /opt/crossfire/bin/pip install --no-cache-dir --no-deps /source && rm -r /source

ENV PATH=/opt/crossfire/bin:/usr/local/bin:/usr/bin:/bin CROSSFIRE_DATA=/data PYTHONUNBUFFERED=1
USER crossfire
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["crossfire", "serve", "--host"]
