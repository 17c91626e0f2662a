"""The small window that a double click opens. `launch` runs the site, and `window` only shows it."""
