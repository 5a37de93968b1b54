"""Runs first in each kernel that stores or checks outputs, so that they repeat."""


def _make_repeatable() -> None:
    import atexit
    import itertools
    import os
    import random
    import tempfile
    import time
    import uuid
    from datetime import datetime
    from zoneinfo import ZoneInfo

    import time_machine
    from IPython.core.getipython import get_ipython

    from petit_agent.display import markup
    from petit_agent.language import _

    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    os.chdir(folder.name)

    time_machine.travel(datetime(2027, 1, 4, 14, 5, 9, tzinfo=ZoneInfo("UTC")), tick=False).start()
    ticks = itertools.count()
    time.perf_counter = lambda: next(ticks) / 1000
    random.seed(0)
    ids = random.Random(0)
    uuid.uuid4 = lambda: uuid.UUID(int=ids.getrandbits(128), version=4)

    def say_yes(prompt: str = "") -> str:
        print(f"{prompt}{_('yes')}")
        return _("yes")

    get_ipython().kernel.raw_input = say_yes  # type: ignore[union-attr]
    # The book and JupyterLite bring the stylesheet: stored outputs need no copy of it each.
    markup.STYLESHEET = None


_make_repeatable()
del _make_repeatable
