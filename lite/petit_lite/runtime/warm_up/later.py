"""What is slow to compile and needed by some readers. It ships as bytecode, fetched on demand."""

import asyncio
from importlib import import_module

from pyodide_kernel import kernel_instance

MODULES = """
    piplite.piplite pydoc urllib.request zoneinfo
    openai openai.resources.chat openai.resources.responses
    anthropic anthropic.resources.messages anthropic.resources.beta.messages
    agno.agent agno.db.sqlite agno.models.anthropic agno.models.openai agno.team agno.tools
    httpcore h11 pydantic.json_schema sqlalchemy.dialects.sqlite yaml
"""

for name in MODULES.split():
    import_module(name)

kernel_instance.complete("import json; json.du", 20)
kernel_instance.inspect("print", 5, 1)
done = asyncio.ensure_future(kernel_instance.run("1 / 0"))
done  # noqa: B018 (Pyodide awaits a script's last expression)
