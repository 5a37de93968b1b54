"""Arithmetic without eval: only numbers and operators, and nothing that takes long."""

import ast
import operator
from collections.abc import Callable
from decimal import Overflow, Underflow
from fractions import Fraction

from petit_agent.base.numbers import power, read_number, to_python, to_text, within_limits
from petit_agent.language import _

OPERATORS: dict[type, Callable] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: power,
}


def calculate(expression: str) -> str:
    """Calculate the value of an arithmetic expression.

    expression: numbers and operators, for example (2 + 3) * 4
    """
    try:
        text = to_python(expression)
        return to_text(evaluate(ast.parse(text, mode="eval").body, text))
    except SyntaxError:
        raise ValueError(_("write only numbers, parentheses and + - * / ^.")) from None
    except ZeroDivisionError:
        raise ValueError(_("division by zero.")) from None
    except Overflow:
        raise ValueError(_("a number is too large.")) from None
    except Underflow:
        raise ValueError(_("a number is too close to zero.")) from None


def evaluate(node: ast.expr, text: str) -> Fraction:
    """Work out one branch of the expression. Fractions keep 0.1 + 0.2 at exactly 0.3."""
    match node:
        case ast.Constant(int() | float()):
            value = read_number(text[node.col_offset : node.end_col_offset])
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            value = evaluate(operand, text) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, symbol, right) if type(symbol) in OPERATORS:
            value = OPERATORS[type(symbol)](evaluate(left, text), evaluate(right, text))
        case _:
            raise SyntaxError
    return within_limits(Fraction(value))
