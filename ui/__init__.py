"""All that knows Streamlit or the browser."""
