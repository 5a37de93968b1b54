from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from petit_agent import calculate, set_language


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("7*6", "42"), ("110*55", "6050"), ("10 x 5", "50"), ("10×5", "50"), ("10÷2", "5"),
        ("1,5+2,5", "4"), ("2^3", "8"), ("0.1+0.2", "0.3"), ("1/3*3", "1"), ("-2^2", "-4"),
        ("2^-1", "0.5"), ("16^0.5", "4"), ("7 % 3", "1"), ("7 // 2", "3"), ("1 000 + 09", "1009"),
        ("0,125*8", "1"), (" 2 +\n2", "4"), ("1e3", "1000"), ("1.05 + 100", "101.05"),
        ("99999999999999999999 + 1", "1" + "0" * 20), ("1/3", "0.333333333333333"),
        ("0.10000000000000000001 - 0.1", "1e-20"), ("2^0.5 * 10^20", "1.4142135623731e+20"),
        ("8^(1/3) // 1", "2"), ("2 x -3", "-6"), ("1.500 + 250", "251.5"),
    ],
)  # fmt: skip
def test_results(expression, result):
    assert calculate(expression) == result


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("9**9**9", "too large"), ("1e999999999", "too large"), ("10**300*10**300", "too large"),
        ("'a'*10**10", "only numbers"), ('__import__("os")', "only numbers"), ("", "only numbers"),
        ("True+1", "only numbers"), ("2 # +2", "only numbers"), ("50% + 10", "only numbers"),
        ("(2)(3)", "only numbers"), ("1/0", "by zero"), ("0^-1", "by zero"), ("5 % 0", "by zero"),
        ("(-8)^0.5", "negative"), ("1,000+1", "1000 or 1[.]"),
        ("10^-400", "close to zero"), ("1e-400", "close to zero"), ("0.5^9999", "close to zero"),
        ("2x+3", "only numbers"), ("0x10", "only numbers"), ("20% 50", "only numbers"),
        ("1,000.50", "between thousands"), ("2024-01-15", "date"), ("1234 567", "only numbers"),
        ("1+" * 500 + "1", "exceeds"),
    ],
)  # fmt: skip
def test_refusals_name_their_cause(expression, cause):
    with pytest.raises(ValueError, match=cause):
        calculate(expression)


@given(st.text("0123456789+-*/^%()., xe", max_size=40) | st.text(max_size=20))
def test_any_text_gives_a_number_or_a_refusal(text):
    try:
        result = calculate(text)
    except ValueError as error:
        assert str(error).endswith(".")
    else:
        assert abs(Fraction(result)) < 2**1000


@given(st.integers(-(10**9), 10**9), st.integers(-(10**9), 10**9), st.integers(1, 10**9))
def test_agrees_with_python(a, b, c):
    assert calculate(f"({a}) - ({b}) * {c}") == str(a - b * c)
    assert float(calculate(f"({a}) / {c}")) == pytest.approx(a / c)


def test_in_french_a_point_may_mark_thousands():
    set_language("fr")
    with pytest.raises(ValueError, match="1500 ou 1.5[.]"):
        calculate("1.500 + 250")
    assert calculate(calculate("9/8") + " * 8") == "9"
