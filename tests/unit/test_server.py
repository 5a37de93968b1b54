import gzip
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from petit_lite import server
from tests.browser.hosts import StaticHost


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("server") / "site"
    (site / "en").mkdir(parents=True)
    (site.parent / "private.txt").write_text("private")
    (site / "link.txt").symlink_to(site.parent / "private.txt")
    for name in ("404.html", "en/index.html", "a.mjs", "a.wasm", "a.whl", "a.tar.gz", ".hidden"):
        (site / name).write_text(f"content of {name}")
    return site


@pytest.fixture(scope="module")
def get(site):
    host = StaticHost({"": site})

    def get(path, method="GET", **headers):
        connection = HTTPConnection("127.0.0.1", host.port)
        connection.request(method, path, headers={"accept-encoding": "gzip"} | headers)
        response = connection.getresponse()
        body = response.read()
        connection.close()
        is_compressed = body and response.headers["content-encoding"]
        response.text = (gzip.decompress(body) if is_compressed else body).decode()
        return response

    yield get
    host.stop()


@pytest.mark.parametrize(
    ("name", "kind", "encoding"),
    [
        ("a.mjs", "text/javascript; charset=utf-8", "gzip"),
        ("a.wasm", "application/wasm", "gzip"),
        ("a.whl", "application/zip", None),
        ("a.tar.gz", "application/gzip", None),
    ],
)
def test_types_and_compression(get, name, kind, encoding):
    response = get(f"/{name}")
    assert response.headers["content-type"] == kind
    assert response.headers["content-encoding"] == encoding
    assert response.text == f"content of {name}"


def test_plain_partial_conditional_and_head_requests(get):
    assert get("/a.mjs", **{"accept-encoding": "identity"}).headers["content-encoding"] is None
    assert get("/a.mjs", range="bytes=0-6").text == "content"
    assert get("/a.mjs", **{"if-none-match": get("/a.mjs").headers["etag"]}).status == 304
    assert get("/a.mjs", "HEAD").status == 200
    assert get("/a.mjs", "PUT").status == 405


def test_a_folder_shows_its_index(get):
    assert get("/en").headers["location"].endswith("/en/")
    assert get("/en/").text == "content of en/index.html"


@pytest.mark.parametrize(
    "path",
    ["/no.html", "/../private.txt", "/%2e%2e/private.txt", "/link.txt", "/.hidden", "/a%00b"]
    + ["/" + "x" * 300],
)
def test_anything_but_the_site_gets_the_404_page(get, path):
    response = get(path)
    assert (response.status, response.text) == (404, "content of 404.html")


def test_a_file_is_compressed_once_per_version(get, site):
    for text in ("first " * 100_000, "second " * 100_000):
        (site / "big.js").write_text(text)
        before = server._compressed.cache_info().misses
        with ThreadPoolExecutor(30) as pool:
            assert {response.text for response in pool.map(get, ["/big.js"] * 30)} == {text}
        assert server._compressed.cache_info().misses == before + 1
