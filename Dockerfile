FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[postgres]' \
    && install -m 755 /source/deploy/entrypoint /usr/local/bin/upcard-entrypoint \
    && install -m 755 /source/deploy/health.py /usr/local/bin/upcard-health \
    && rm -r /source \
    && useradd --uid 10001 --no-create-home upcard \
    && install -d -o upcard -g upcard -m 700 /data

USER upcard
WORKDIR /data
VOLUME /data
ENV UPCARD_DATA_DIR=/data
ENTRYPOINT ["upcard-entrypoint"]
CMD ["run"]
