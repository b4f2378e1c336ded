# This file has not been built. From the repository's root:
#   docker build -f deploy/Dockerfile -t jobcache --build-arg PIP_EXTRA_INDEX_URL=… .
# Give it the CPU index named on PyTorch's installation page, or the image takes several GB of CUDA libraries.
FROM python:3.14-slim

ARG PIP_EXTRA_INDEX_URL=
ENV JOBCACHE_HOME=/data JOBCACHE_CACHE=/opt/jobcache HF_HOME=/models PYTHONUNBUFFERED=1

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src/
# PostgreSQL's programs are fetched into the image, since backups need pg_dump and psql.
RUN pip install --no-cache-dir --no-deps /src \
    && python -c "from config.services.programs import program; program('pg_dump')" \
    && useradd --create-home --uid 1000 jobcache \
    && install --directory --owner jobcache --mode 700 /data /data/backups /models

USER jobcache
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["jobcache"]
CMD ["up", "--listen", "0.0.0.0"]
