"""Arithmetic without eval: only numbers and operators, and nothing that takes long."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction

from petit_agent.language import _

MAX_LENGTH = 300
MAX_BITS = 1000
SYMBOLS = str.maketrans({"×": "*", "x": "*", "X": "*", "÷": "/", "−": "-", "^": "**", ",": "."})


def calculate(expression: str) -> str:
    """Calculate the value of an arithmetic expression.

    expression: numbers and operators, for example (2 + 3) * 4
    """
    try:
        value = evaluate(ast.parse(to_python(expression), mode="eval").body)
    except SyntaxError:
        raise ValueError(_("write only numbers, parentheses and + - * / ^.")) from None
    except ZeroDivisionError:
        raise ValueError(_("division by zero.")) from None
    except OverflowError:
        raise ValueError(_("a number is too large.")) from None
    return str(value) if value.denominator == 1 else f"{float(value):.15g}"


def to_python(expression: str) -> str:
    """Rewrite arithmetic as people type it (1,5 × 2^3) as Python reads it (1.5 * 2**3)."""
    if len(expression) > MAX_LENGTH:
        raise ValueError(_("the expression exceeds {limit} characters.", limit=MAX_LENGTH))
    if unclear := re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", expression):
        whole, decimal = unclear[0].replace(",", ""), unclear[0].replace(",", ".")
        raise ValueError(_("write {whole} or {decimal}.", whole=whole, decimal=decimal))
    text = " ".join(expression.translate(SYMBOLS).split())
    # "50% + 10" would pass for a remainder, and "#" would hide the rest of the line.
    if re.search(r"%(?! ?[\d(])|[^\d.eE+\-*/%() ]", text):
        raise SyntaxError
    text = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", text)
    return re.sub(r"(?<![\d.])0+(?=\d)", "", text)


def evaluate(node: ast.expr) -> Fraction:
    """Work out one branch of the expression. Fractions keep 0.1 + 0.2 at exactly 0.3."""
    match node:
        case ast.Constant(int() | float() as number):
            if number == float("inf"):
                raise OverflowError
            value = Fraction(str(number))
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            value = evaluate(operand) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, symbol, right) if type(symbol) in OPERATORS:
            value = Fraction(OPERATORS[type(symbol)](evaluate(left), evaluate(right)))
        case _:
            raise SyntaxError
    if abs(value) >= 2**MAX_BITS:
        raise OverflowError
    return value


def power(base: Fraction, exponent: Fraction) -> Fraction:
    """Exact while that is quick. Floats overflow at once where 9**9**9 would run for hours."""
    if base < 0 and exponent.denominator != 1:
        raise ValueError(_("a negative number has no real root."))
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if bits * abs(exponent) > 2 * MAX_BITS:
        return Fraction(str(float(base) ** float(exponent)))
    return Fraction(str(base**exponent))


OPERATORS: dict[type, Callable] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: power,
}
