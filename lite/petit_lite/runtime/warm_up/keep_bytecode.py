"""Runs first: what the other scripts import is then compiled once, and stays on disk."""

import py_compile
import sys

sys.dont_write_bytecode = False

for module in list(sys.modules.values()):
    if getattr(module, "__cached__", None):
        py_compile.compile(str(module.__file__), doraise=True)
