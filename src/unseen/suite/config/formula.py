"""Arithmetic typed into the config, evaluated without running it as Python."""

import ast
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
UNARY = (np.exp, np.log, np.log2, np.log10, np.sqrt, np.floor, np.ceil, np.sin, np.cos)
FUNCTIONS: dict[str, np.ufunc] = {"min": np.minimum, "max": np.maximum, "abs": np.abs}
FUNCTIONS |= {function.__name__: function for function in UNARY}


def evaluate(formula: str, variables: Mapping[str, Any]) -> Any:
    """The formula's value. `^` is a power, and a comparison is 1 where true and 0 where false.

    >>> evaluate("1 / (i + n)^2", {"i": np.array([0, 2]), "n": 2})
    array([0.25  , 0.0625])
    """
    names = {**variables, "pi": np.pi, "e": np.e}

    def value(node: ast.AST) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return float(number)
            case ast.Name(name) if name in names:
                return np.asarray(names[name], dtype=float)
            case ast.UnaryOp(operator, operand) if type(operator) in OPERATORS:
                return OPERATORS[type(operator)](value(operand))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
                type(op) in OPERATORS
            ):
                return 1.0 * OPERATORS[type(op)](value(left), value(right))
            case ast.Call(ast.Name(name), arguments, []) if (
                name in FUNCTIONS and len(arguments) == FUNCTIONS[name].nin
            ):
                return FUNCTIONS[name](*map(value, arguments))
        raise ValueError(
            f"the formula cannot use {ast.unparse(node)!r}; it may use numbers, "
            f"{', '.join(names)}, + - * / % ^ < <= > >= and {', '.join(FUNCTIONS)}"
        )

    try:
        tree = ast.parse(formula.strip().replace("^", "**"), mode="eval")
    except SyntaxError as error:
        raise ValueError(f"the formula {formula!r} cannot be read: {error.msg}") from None
    with np.errstate(all="ignore"):
        return value(tree.body)
