FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1
COPY requirements.txt /src/
RUN pip install -r /src/requirements.txt
COPY . /src
RUN pip install --no-deps /src && useradd --uid 1000 sheshbesh && install -d -o sheshbesh /data

# The database is a file in the working directory, unless DATABASE_URL says otherwise.
USER sheshbesh
WORKDIR /data
VOLUME /data
ENTRYPOINT ["sheshbesh"]
CMD ["run"]
