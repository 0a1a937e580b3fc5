FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements-runtime.lock ./
RUN python -m venv /opt/fracas && /opt/fracas/bin/pip install --require-hashes -r requirements-runtime.lock
COPY . ./
RUN /opt/fracas/bin/pip install --no-deps .

FROM python:3.11-slim
COPY --from=build /opt/fracas /opt/fracas
RUN useradd --uid 10001 --create-home fracas
USER 10001
ENV PATH=/opt/fracas/bin:$PATH FRACAS_HOST=0.0.0.0 FRACAS_LOG_FORMAT=json
EXPOSE 8420
ENTRYPOINT ["fracas"]
CMD ["api"]
