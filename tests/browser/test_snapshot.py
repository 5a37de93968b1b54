"""Later starts restore Python's memory from the first, and must differ from it only in speed."""

from ast import literal_eval

import pytest

from tests.browser.kernel_page import KernelPage

STORED = """async () => {
    const name = (await caches.keys()).find((name) => name.endsWith("snapshot"));
    window.cache = name && (await caches.open(name));
    [window.key] = (await cache?.keys()) ?? [];
    return Boolean(key);
}"""
# Python salts its hashes as it starts, so only a restored one repeats an earlier one's.
SALT = "hash('salt')"
STATE = """
import __main__, js, os, pickle, sys, time
class Mine: pass
print([
    sys.path, [getattr(each, "__name__", type(each).__name__) for each in sys.meta_path],
    sorted(sys.modules), dict(os.environ), os.getcwd(), vars(__main__) is globals(),
    type(pickle.loads(pickle.dumps(Mine()))) is Mine, sorted(globals()), time.tzname,
    abs(time.time() - js.Date.now() / 1000) < 1,
], sep="\\n")"""
DICE = "import random, secrets, uuid; random.random(), secrets.token_hex(), uuid.uuid4().hex"


@pytest.fixture
def kernel(page, new_host, kernel_site):
    return KernelPage(page, new_host(kernel_site).url)


def wait_for_snapshot(page):
    """The worker stores it in the background."""
    for _ in range(600):
        if page.evaluate(STORED):
            return
        page.wait_for_timeout(100)
    pytest.fail("No snapshot was stored.")


def restart(kernel):
    wait_for_snapshot(kernel.page)
    kernel.stop()
    assert kernel.start() is None


def test_a_restored_python_is_like_a_new_one_and_holds_nothing_of_the_reader(
    kernel, console_errors
):
    def observe():
        found = kernel.run(STATE), kernel.run(SALT), literal_eval(kernel.run(DICE))
        assert "NameError" in kernel.run("secret")
        assert kernel.run("secret = 1; import asyncio; await asyncio.sleep(0.01); 6 * 7") == "42"
        return found

    starts = [observe()]
    for _ in range(2):
        restart(kernel)
        starts.append(observe())
    states, salts, dice = zip(*starts, strict=True)
    assert len(set(salts)) == 1, "the snapshot was not used"
    assert states[0] == states[1] == states[2] and "False" not in states[0]
    assert all(len(set(throws)) == 3 for throws in zip(*dice, strict=True))

    kernel.begin("import sqlite3, zipapp; len(bytearray(100_000_000)), input('Name?')")
    assert kernel.question() == ["Name?", False]
    kernel.answer("Zoé")
    assert "(100000000, 'Zoé')" in kernel.finish()
    assert not console_errors


@pytest.mark.parametrize("kept", [0, 4096], ids=["empty", "cut short"])
@pytest.mark.full
def test_a_damaged_snapshot_is_replaced(kernel, kept):
    first = kernel.run(SALT)
    restart(kernel)
    cut = """async (kept) => {
        const whole = await (await cache.match(key)).arrayBuffer();
        await cache.put(key, new Response(whole.slice(0, kept)));
    }"""
    kernel.page.evaluate(cut, kept)
    restart(kernel)
    assert kernel.run(SALT) != first and kernel.status == "ok"


@pytest.mark.full
def test_another_time_zone_does_not_get_the_old_one(kernel):
    zone = "import time; time.timezone"
    devtools = kernel.page.context.new_cdp_session(kernel.page)
    for name, seconds in ("Asia/Tokyo", "-32400"), ("America/Lima", "18000"):
        devtools.send("Emulation.setTimezoneOverride", {"timezoneId": name})
        assert kernel.start() is None
        restart(kernel)
        assert kernel.run(zone) == seconds
        kernel.stop()
