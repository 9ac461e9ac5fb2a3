"""Tables in, analyses out: all that needs pandas."""
