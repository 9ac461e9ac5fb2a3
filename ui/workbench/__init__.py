"""The widgets of the page "Your data". `desk` holds the state, and each other module draws one part of the page."""
