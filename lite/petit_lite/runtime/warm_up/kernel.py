"""The kernel alone. Its files arrive before the course's, and a snapshot needs none of them."""

import pyodide_kernel  # noqa: F401
