"""What the class report takes for the solution."""

import pytest

from petit_agent.course.regrade import regrade

SOLUTION = 'def f(a):\n    """One line.\n\n    Another."""\n    return [a, "b c"]'


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (
            "# Mine\ndef f( a ):\n\t'''One line.\n\tAnother.'''\n\treturn [\n(a),'b c',]\n",
            "solution",
        ),
        (SOLUTION.replace("One line", "My words"), "failed"),
        (SOLUTION.replace("b c", "b  c"), "failed"),
        ("def f(:", "failed"),
        ("\0", "failed"),
        ("", "failed"),
    ],
)
def test_only_layout_and_comments_are_ignored(source, verdict):
    assert regrade("read-call", source, ["en"], ["other = 1", SOLUTION])["verdict"] == verdict
