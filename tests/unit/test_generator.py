import pytest
from hypothesis import given
from hypothesis import strategies as st

from petit_agent.language.rewriter import rewrite
from petit_notebooks import SourceError
from petit_notebooks.languages import typeset
from petit_notebooks.snippets import variant_of


def test_only_comments_docstrings_and_marked_strings_change():
    code = 'def f(é):\n    """Say hi."""\n    return "é # key", _("hi {who}", who=é["a"])  # why'
    french = {"Say hi.": "Salue.", "hi {who}": "salut {who}", "why": "pourquoi"}
    assert rewrite(code, french.__getitem__) == (
        'def f(é):\n    """Salue."""\n    return "é # key", f"salut {é[\'a\']}"  # pourquoi'
    )


@given(st.text(max_size=200), st.sampled_from(['_("x")', '_(\n"x"\n)']))
def test_a_literal_holds_its_translation_exactly(text, call):
    text += "."
    assert eval(rewrite(call, lambda _: text)) == text


@given(st.text(st.sampled_from("ab \"'\\\n{}é"), max_size=150))
def test_an_f_string_gives_what_the_translation_call_would(text):
    template = text.replace("{", "{{").replace("}", "}}") + "{n:.1f}"
    assert eval(rewrite('_(\n"x", n=1 + 1)', lambda _: template)) == template.format(n=2)


def test_a_patch_must_match_once():
    assert (
        variant_of("a = 1\nb = 2\nc = 3\nd = 4", "- a =\n- ...\n- c =\n+ x = 0") == "x = 0\nd = 4"
    )
    for patch in "- z", "- a":
        with pytest.raises(SourceError):
            variant_of("a = 1\na = 2", patch)


def test_french_punctuation_keeps_to_its_word_outside_code():
    assert typeset("« Oui » : `a ? b` !\n| :-: |", "fr") == (
        "«\u00a0Oui\u00a0»\u00a0: `a ? b`\u00a0!\n| :-: |"
    )


def test_a_constant_goes_straight_into_the_literal():
    assert rewrite('_("Read {path}", path="a.txt")', str) == '"Read a.txt"'
