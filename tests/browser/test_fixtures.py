"""The other browser tests rely on this: a request to another host cannot go unnoticed."""

REACH_OUT = 'fetch("http://%s.invalid/", {mode: "no-cors"}).then(() => "sent", () => "blocked")'


def test_other_hosts_are_blocked_and_recorded(tmp_path, new_host, page, proxy, console_errors):
    (tmp_path / "index.html").write_text("<!doctype html><title>Test</title><form><input></form>")
    (tmp_path / "worker.js").write_text(REACH_OUT % "worker" + ".then(postMessage)")
    (tmp_path / "service.js").write_text(
        f"oninstall = (event) => event.waitUntil({REACH_OUT % 'service'})"
    )
    host = new_host(tmp_path)
    page.goto(host.classroom_url)
    assert not page.evaluate("isSecureContext")
    page.goto(host.url)

    assert page.evaluate(REACH_OUT % "page") == "blocked"
    in_worker = "new Promise((done) => { new Worker('worker.js').onmessage = (e) => done(e.data) })"
    assert page.evaluate(in_worker) == "blocked"
    page.evaluate("navigator.serviceWorker.register('service.js'); navigator.serviceWorker.ready")

    senders = ("page", "worker", "service")
    assert set(proxy.requests) == {f"http://{sender}.invalid/" for sender in senders}
    assert any("page.invalid" in error for error in console_errors)
    proxy.requests.clear()
