"""What is slow to compile and needed by some readers. It ships as bytecode, fetched on demand."""

import asyncio
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pydantic
import pytest
from pyodide_kernel import kernel_instance

MODULES = """
    http.server piplite.piplite pydoc urllib.request zoneinfo
    openai openai.resources.chat.chat openai.resources.responses.responses
    openai.resources.chat.completions.completions
    anthropic anthropic.resources.messages anthropic.resources.beta.messages
    agno.agent agno.db.sqlite agno.models.anthropic agno.models.openai agno.team agno.tools
    agno.agent._hooks agno.agent._response agno.agent._telemetry agno.memory agno.offload.store
    agno.utils.callables agno.utils.json_schema agno.utils.names
    opentelemetry.baggage.propagation opentelemetry.propagate
    opentelemetry.trace.propagation.tracecontext
    httpcore h11 pydantic.json_schema sqlalchemy.dialects.sqlite yaml
    numpy numpy.random requests unittest.mock
"""

for name in MODULES.split():
    import_module(name)

# These two import much of themselves only once they are used.
pydantic.create_model("Sample", count=(int, pydantic.Field(gt=0))).model_json_schema()
with TemporaryDirectory() as folder:
    Path(folder, "test_sample.py").write_text("def test_sample(): assert [1] == [2]")
    options = "-qq --tb=short --capture=sys --disable-plugin-autoload -p no:faulthandler"
    if pytest.main([folder, *options.split()]) != pytest.ExitCode.TESTS_FAILED:
        raise SystemExit("pytest does not run.")

kernel_instance.complete("import json; json.du", 20)
kernel_instance.inspect("print", 5, 1)
done = asyncio.ensure_future(kernel_instance.run("1 / 0"))
done  # noqa: B018 (Pyodide awaits a script's last expression)
