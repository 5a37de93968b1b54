"""Compile the course's package, without running it."""

import compileall

if not compileall.compile_dir("/lib/python3.14/site-packages/petit_agent", quiet=1):
    raise SystemExit("petit_agent does not compile.")
