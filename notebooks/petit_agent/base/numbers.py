"""Read and write numbers for `calculate`. What could be read in two ways is refused."""

import re
from decimal import Context, Overflow, Underflow
from fractions import Fraction

from petit_agent.language import _

MAX_LENGTH = 300
MAX_BITS = 1000
SYMBOLS = str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**"})
DAY, MONTH, YEAR = "(0[1-9]|[12][0-9]|3[01])", "(0[1-9]|1[0-2])", "(19|20)[0-9]{2}"


def to_python(expression: str) -> str:
    """Rewrite arithmetic as people type it (1,5 × 2^3) as Python reads it (1.5 * 2**3)."""
    if len(expression) > MAX_LENGTH:
        raise ValueError(_("the expression exceeds {limit} characters.", limit=MAX_LENGTH))
    text = " ".join(expression.translate(SYMBOLS).split())
    if date := re.search(rf"\b({YEAR}-{MONTH}-{DAY}|{DAY}/{DAY}/{YEAR})\b", text):
        raise ValueError(_("{date} looks like a date. If it is not, add spaces.", date=date[0]))
    # The x of 2x+3 and of 0x10 is no multiplication.
    text = re.sub(r"(?i)(?<=[\d)])(?<!\b0)x ?(?=[\d(])| x(?= |\d|\()", "*", text)
    grouped = r"(?<![\d.,])\d{1,3}( \d{3})+(?!\d)"
    text = re.sub(grouped, lambda found: found[0].replace(" ", ""), text)
    text = re.sub(r"\d+([.,]\d+)+", lambda found: with_decimal_point(found[0]), text)
    # "50% + 10" would pass for a remainder, and "#" would hide the rest of the line.
    if re.search(r"%(?! ?[\d(])|\S% |[^\d.eE+\-*/%() ]", text):
        raise SyntaxError
    return re.sub(r"(?<![\d.])0+(?=\d)", "", text)


def could_be_thousands(number: str) -> bool:
    # The ways in which a reader of this language may write a thousand.
    marks = set(_("1,000")) & {",", "."}
    return bool(re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", number)) and number[-4] in marks


def with_decimal_point(number: str) -> str:
    whole, decimal = re.sub("[.,]", "", number), number.replace(",", ".")
    if decimal.count(".") > 1:
        raise ValueError(_("write {number} with no mark between thousands.", number=number))
    if could_be_thousands(number):
        decimal = unambiguous(decimal.rstrip("0").rstrip("."))
        raise ValueError(_("write {whole} or {decimal}.", whole=whole, decimal=decimal))
    return decimal


def unambiguous(decimal: str) -> str:
    return decimal + "0" if could_be_thousands(decimal) else decimal


def to_text(value: Fraction) -> str:
    """A whole number in full, any other to 15 significant digits."""
    return str(value) if value.denominator == 1 else unambiguous(f"{float(value):.15g}")


def precise(digits: int = 400) -> Context:
    return Context(prec=digits, Emin=-400, Emax=400, traps=[Overflow, Underflow])


def read_number(text: str) -> Fraction:
    return Fraction(precise().create_decimal(text))


def within_limits(value: Fraction) -> Fraction:
    if abs(value) >= 2**MAX_BITS:
        raise Overflow
    if 0 < abs(value) * 2**MAX_BITS < 1:
        raise Underflow
    return value


def power(base: Fraction, exponent: Fraction) -> Fraction:
    """Exact while that is quick. Decimals overflow at once where 9**9**9 would run for hours."""
    if base < 0 and exponent.denominator != 1:
        raise ValueError(_("a negative number can only be raised to a whole power."))
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if base == 0 or (exponent.denominator == 1 and bits * abs(exponent) <= 2 * MAX_BITS):
        return Fraction(base**exponent)
    decimals = [precise().divide(each.numerator, each.denominator) for each in (base, exponent)]
    # Dropping the last digits makes 8^(1/3) exactly 2.
    return Fraction(precise(350).plus(precise().power(*decimals)))
