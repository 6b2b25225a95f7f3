FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && useradd --uid 10001 sitrep \
    && install -d -o sitrep -g sitrep -m 700 /data

USER 10001
# The default database is sitrep.db in the working folder.
WORKDIR /data
VOLUME /data

ENTRYPOINT ["sitrep"]
CMD ["run"]
