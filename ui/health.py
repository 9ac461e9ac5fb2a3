"""The container's health check. Streamlit answers 200 to unknown paths too, so the body decides."""

import os
import sys
from http.client import HTTPConnection

if __name__ == "__main__":
    base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
    server = HTTPConnection("127.0.0.1", int(os.environ.get("STREAMLIT_SERVER_PORT", "8501")), timeout=4)
    server.request("GET", "/" + f"{base}/_stcore/health".lstrip("/"))
    sys.exit(server.getresponse().read() != b"ok")
