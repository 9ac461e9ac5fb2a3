"""The review page: the course on one sheet, and a quiz."""
