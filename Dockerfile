FROM python:3.13-slim

ENV PIP_NO_CACHE_DIR=1 PYTHONDONTWRITEBYTECODE=1 PATH=/opt/venv/bin:$PATH
WORKDIR /opt/logitlab

COPY requirements.txt .
RUN python3 -m venv /opt/venv && pip install -r requirements.txt

COPY . .
RUN pip install --no-deps . && rm -rf /opt/logitlab/*

USER 10001
# Inside the container the server takes every interface. Publishing the port decides who can reach it.
ENV HOME=/nonexistent STREAMLIT_SERVER_ADDRESS=0.0.0.0 STREAMLIT_SERVER_HEADLESS=true STREAMLIT_SERVER_PORT=8501
EXPOSE 8501
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["python", "-m", "logitlab.ui.health"]
ENTRYPOINT ["logitlab"]
