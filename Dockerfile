FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 \
    STREAMLIT_SERVER_ADDRESS=0.0.0.0 \
    DESCENT_LAB_DATA_DIR=/data

WORKDIR /app
COPY requirements.txt .
# PyTorch's CPU build is a fraction of the size of PyPI's, which stays as the second choice.
RUN grep '^torch' requirements.txt > /tmp/torch.txt; \
    pip install --no-deps --index-url https://download.pytorch.org/whl/cpu -r /tmp/torch.txt; \
    pip install -r requirements.txt \
    && useradd --create-home --uid 1000 lab \
    && install -d -o 1000 -m 700 /data
COPY . .

USER 1000
VOLUME /data
EXPOSE 8501
HEALTHCHECK --start-period=30s CMD ["python", "-m", "descent_lab.health"]
ENTRYPOINT ["python", "-m", "descent_lab", "--no-browser"]
