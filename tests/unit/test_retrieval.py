import unicodedata
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from petit_agent import read_file, set_language, start_lesson
from petit_agent.taught.retrieval import Index, Passage, keywords, read_passages, search_docs

INDEX = Index(
    [
        Passage("weather", "Bureau", "En cas d'alerte météo, le cœur du site ferme."),
        Passage("valid", "Security", "A certificate is valid for 90 days."),
        Passage("renew", "Security", "Renew a certificate 14 days early."),
        Passage("vpn", "VPN", "Connect first."),
        Passage("phone", "Phones", "Mind the VPN."),
    ]
)


def found(query, limit=3):
    return [hit.passage.id for hit in INDEX.search(query, limit)]


@pytest.mark.parametrize(
    "query", ["alerte", "meteo", "MÉTÉO", unicodedata.normalize("NFD", "météo"), "coeur", "alertes"]
)
def test_a_word_of_the_body_is_found_however_it_is_typed(query):
    assert found(query) == ["weather"]


def test_more_shared_words_and_titles_rank_higher():
    first, second = INDEX.search("How do I renew certificates?")
    assert (first.passage.id, second.passage.id) == ("renew", "valid")
    assert first.score > second.score > 0
    assert found("vpn") == ["vpn", "phone"]
    assert found("vpn", limit=1) == ["vpn"]


@pytest.mark.parametrize("query", ["", "?!", "what is the", "qu'est-ce que le", "parking"])
def test_stop_words_and_unknown_words_find_nothing(query):
    assert found(query) == []


@given(st.text())
@example('" NOT title: NEAR( * ^ - {text} AND \x00 \ud800')
@example(" ".join(f"w{number}" for number in range(5000)))
def test_any_query_is_only_words(text):
    assert "weather" in found(f"meteo {text}", limit=5)
    assert not any('"' in word for word in keywords(text))


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start_lesson("en")
    return Path("workspace")


def test_the_readers_own_files_are_searched_at_once(workspace):
    assert search_docs("[giraffes]") == "No document matches."
    text = "\ufeffFirst.\r\n\r\nGiraffes sleep\r\nin Orléans.\r\n"
    (workspace / "mes notes.md").write_bytes(text.encode())
    assert search_docs("giraffes") == "[mes notes.md#2] Giraffes sleep in Orléans."


def test_a_file_with_no_paragraphs_still_gives_short_passages(workspace):
    (workspace / "wall.txt").write_text("word " * 2000 + "x" * 2000)
    assert max(len(passage.text) for passage in read_passages()) <= 600


def test_an_unreadable_file_is_named_and_the_others_are_searched(workspace, capsys):
    (workspace / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    Path("secret.txt").write_text("giraffes")
    (workspace / "link.txt").symlink_to("../secret.txt")
    assert search_docs("giraffes salaries VPN").startswith("[handbook/access.txt#2]")
    skipped = capsys.readouterr().out
    assert "photo.jpg" in skipped and "link.txt" in skipped
    assert search_docs("giraffes salaries").startswith("No document matches")


def test_secrets_stay_out_and_nested_folders_are_searched_or_named(workspace, capsys):
    for path in ".env", "prod.env", "handbook/.git/config", "handbook/hr/leave.txt", "mine/a.txt":
        (workspace / path).parent.mkdir(exist_ok=True)
        (workspace / path).write_text("giraffes")
    assert search_docs("giraffes") == "[handbook/hr/leave.txt#1] giraffes"
    skipped = capsys.readouterr().out
    assert "prod.env" in skipped and "mine/" in skipped and "private" not in skipped
    for path in ".env", "handbook/.git/config":
        with pytest.raises(ValueError, match="hidden"):
            read_file(path)


@pytest.mark.parametrize("mark", ",;\t")
def test_each_of_200_people_is_found_as_a_whole_row_with_its_header(workspace, mark):
    firsts = ["Zoé", "Ana", "Sam", "Léa", "Omar", "Hugo", "Inès", "Paul", "Mei", "Noah"]
    ends = ["tin", "and", "ot", "oux", "ac"]
    lasts = [start + end for start in ("Mar", "Dur", "Ber", "Gal") for end in ends]
    names = [f"{first} {last}" for first in firsts for last in lasts]
    rows = [["Staff", "", ""], ["name", "phone", "note"]]
    rows += [[name, str(4000 + n), '"a, b;\r\n\r\nc"'] for n, name in enumerate(names)]
    (workspace / "staff.csv").write_bytes("\r\n".join(map(mark.join, rows)).encode("utf-8-sig"))
    for n, name in enumerate(names):
        best = search_docs(f"What is the phone of {name}?").splitlines()[0]
        assert best == f"[staff.csv#{n + 3}] name: {name}; phone: {4000 + n}; note: a, b; c"


@pytest.mark.parametrize(
    ("query", "text"),
    [("renouveler", "renouvelées"), ("journal", "journaux"), ("securite", "sécurités")],
)
def test_french_words_get_french_stems(query, text):
    set_language("fr")
    assert Index([Passage("a", "", text)]).search(query)
