"""One short script per page: words and layout."""
