# From the top of the repository: docker build -f deploy/Dockerfile -t vttbridge .
FROM python:3.13-slim-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv --without-pip /opt/vttbridge \
    && pip --python /opt/vttbridge/bin/python install --no-cache-dir --constraint deploy/constraints.txt ".[postgres]"

FROM python:3.13-slim-trixie
RUN useradd --no-log-init --uid 10001 --home-dir /data vttbridge && install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /opt/vttbridge /opt/vttbridge
ENV PATH=/opt/vttbridge/bin:$PATH VTTBRIDGE_HOME=/data PORT=8420 PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=30s --timeout=10s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# Container hosts choose the port through PORT. `exec` lets SIGTERM reach the service.
CMD ["sh", "-c", "exec vttbridge serve --host 0.0.0.0 --port \"$PORT\""]
