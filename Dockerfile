FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/hostscope
ENV PATH=/opt/hostscope/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY constraints.txt ./
# PyPI's torch brings gigabytes of CUDA. Without its dependencies, nothing else comes from this index.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
RUN pip install -c constraints.txt --no-deps --index-url "$TORCH_INDEX" torch
COPY . .
RUN pip install -c constraints.txt ".[retrain]"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/hostscope /opt/hostscope
# A new volume takes the owner and mode of the folder that it is mounted on.
RUN groupadd --gid 10001 hostscope \
    && useradd --uid 10001 --gid 10001 --no-create-home --home-dir /tmp hostscope \
    && install -d -m 700 -o hostscope -g hostscope /data /secrets
ENV PATH=/opt/hostscope/bin:$PATH HOSTSCOPE_HOME=/data PYTHONUNBUFFERED=1
USER 10001:10001
EXPOSE 8000
CMD ["hostscope", "serve", "--host", "0.0.0.0"]
