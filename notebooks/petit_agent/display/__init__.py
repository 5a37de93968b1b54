"""Show traces, verdicts and error help, as HTML in a notebook and as text in a terminal."""
