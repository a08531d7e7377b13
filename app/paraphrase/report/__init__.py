"""A report in one HTML file. `static/` draws it, and draws the web page's results too."""
