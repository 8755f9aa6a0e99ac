"""The GM's formulas, such as max(1, floor((health - 4) / 3)), worked out in exact fractions."""

import ast
import math
import operator
from fractions import Fraction
from functools import lru_cache
from typing import Any

import simpleeval

from cran_desktop.rules.core.errors import Refusal

MAX_LENGTH = 300
MAX_EXPONENT = 100
MAX_RESULT = 10**9

Number = int | float | Fraction
_RUNAWAY = f"it runs away, past {MAX_RESULT:,}"


def _power(base: Number, exponent: Number) -> Number:
    """`base` to the power of `exponent`, giving up at once on what would be huge."""
    if abs(float(exponent)) > MAX_EXPONENT or abs(float(base)) > MAX_RESULT:
        raise OverflowError
    return math.pow(base, exponent)


_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: Fraction(a) / Fraction(b),
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
}
FUNCTIONS = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
    "min": min,
    "max": max,
    "abs": abs,
    "sqrt": math.sqrt,
    "log2": math.log2,
}
_SYNTAX = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Call, ast.Name, ast.Load, ast.Constant)
_SPELLINGS = str.maketrans({"×": "*", "−": "-", "–": "-", "÷": "/", "^": "**"})


@lru_cache(maxsize=256)
def _parse(formula: str, names: tuple[str, ...]) -> ast.expr:
    """A formula as a tree. Raises Refusal unless it has only arithmetic, the functions and these names."""
    if len(formula) > MAX_LENGTH:
        raise Refusal(f"it is longer than {MAX_LENGTH} characters")
    try:
        tree = ast.parse(formula.strip().lower().translate(_SPELLINGS), mode="eval").body
    except (SyntaxError, ValueError):
        raise Refusal("it cannot be read: check the brackets and signs, and write * to multiply") from None
    known = {name.lower() for name in names} | FUNCTIONS.keys()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id not in known:
            raise Refusal(f"“{node.id}” is unknown; it can use {', '.join([*names, *FUNCTIONS])}")
        is_text = isinstance(node, ast.Constant) and type(node.value) not in (int, float)
        if is_text or not (isinstance(node, _SYNTAX) or type(node) in _OPERATORS):
            raise Refusal("it may hold only numbers, names, brackets, + - * / ^ and comparisons")
    return tree


@lru_cache(maxsize=8192)
def _evaluate(formula: str, values: tuple[tuple[str, float], ...]) -> float:
    tree = _parse(formula, tuple(name for name, _ in values))
    names: dict[str, Any] = {name.lower(): value for name, value in values}
    try:
        result = float(simpleeval.SimpleEval(_OPERATORS, FUNCTIONS, names).eval(formula, tree))
    except ZeroDivisionError:
        raise Refusal("it divides by zero") from None
    except OverflowError:
        raise Refusal(_RUNAWAY) from None
    except ValueError:
        raise Refusal("it takes a root, power or logarithm that does not exist") from None
    except (TypeError, simpleeval.InvalidExpression):
        raise Refusal("a function is given the wrong things; write it like floor(x) or max(x, y)") from None
    if not abs(result) <= MAX_RESULT:
        raise Refusal(_RUNAWAY)
    return result


def evaluate(formula: str, **values: float) -> float:
    """The result of a formula, given a value for each name.

    Raises Refusal with a clause that says what is wrong, such as "it divides by zero".
    """
    return _evaluate(formula, tuple(values.items()))
