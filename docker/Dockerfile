# The CPU image. With `--build-arg EXTRAS=cuda` it also holds NVIDIA's libraries, and needs only the host's driver.
FROM python:3.11-slim-bookworm AS build
ARG EXTRAS=""
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN python -m venv /opt/paraphrase

# Dependencies come first, so that a change of code or models does not download them again.
COPY pyproject.toml docker/requirements.py ./
RUN python requirements.py "postgresql,$EXTRAS" > requirements.txt && /opt/paraphrase/bin/pip install -r requirements.txt

COPY README.md LICENSE ./
COPY app app
COPY training training
COPY models models
RUN /opt/paraphrase/bin/pip install --no-deps .

FROM python:3.11-slim-bookworm
# A new volume takes the owner of the folder that it covers.
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin paraphrase \
    && install -d -o paraphrase -m 700 /store /downloads
COPY --from=build /opt/paraphrase /opt/paraphrase
ENV PATH=/opt/paraphrase/bin:$PATH ORT_DISABLE_TELEMETRY=1 HF_HOME=/tmp/huggingface \
    PARAPHRASE_STORE=sqlite:////store/collections.sqlite PARAPHRASE_DOWNLOADS=/downloads
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=4); c.request('GET', '/ready'); exit(c.getresponse().status != 200)"]
CMD ["paraphrase", "serve", "--host", "0.0.0.0", "--port", "8000"]
