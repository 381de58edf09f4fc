FROM python:3.15-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/samesuit UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.15-slim
RUN useradd --create-home --uid 1000 samesuit && install -d -o samesuit -m 700 /data
COPY --from=build /opt/samesuit /opt/samesuit
ENV PATH=/opt/samesuit/bin:$PATH SAMESUIT_DATA_DIR=/data NUMBA_CACHE_DIR=/data/compiled
USER samesuit
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["samesuit", "serve", "--host", "0.0.0.0"]
