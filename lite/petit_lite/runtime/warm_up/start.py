"""What a lesson needs before its first output. The boot archives are the files that this opens."""

import asyncio
from importlib import import_module
from pkgutil import iter_modules

from pyodide_kernel import kernel_instance

LESSON_MODULES = """
    ast collections contextlib contextvars copy dataclasses datetime decimal difflib
    encodings.cp1252 encodings.utf_8_sig fractions getpass gettext hashlib html inspect json logging
    pathlib pprint random re secrets shutil sqlite3 struct symtable string tempfile textwrap
    tomllib traceback typing unicodedata urllib.parse uuid
"""

for name in LESSON_MODULES.split():
    import_module(name)
for module in iter_modules(import_module("snowballstemmer").__path__):
    import_module(f"snowballstemmer.{module.name}")


async def run_cells() -> None:
    await kernel_instance.run("import asyncio; await asyncio.sleep(0); print('é'); {'a': [1]}")
    await kernel_instance.run("from IPython.display import HTML; display(HTML('<p>'))")
    await kernel_instance.run("a typing mistake")
    await kernel_instance.run("if True:\nprint()")


done = asyncio.ensure_future(run_cells())
done  # noqa: B018 (Pyodide awaits a script's last expression)
