"""A1 notation, and formulas: arithmetic on one tab, and how references follow a move."""

import ast
import math
import operator
import re
from functools import cache

# Quoted text and references to other tabs are matched first, so that they are left alone.
REFERENCE = re.compile(
    r""""[^"]*"|(?:'[^']*'|\w+)![$\w:]+|(?<![\w$])(\$?)([A-Z]{1,2})(\$?)(\d+)(?![\w(])""",
)
OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
FUNCTIONS = {
    "SUM": sum,
    "MIN": min,
    "MAX": max,
    "CEILING": lambda numbers: math.ceil(numbers[0]),
    "ROUNDUP": lambda numbers: math.ceil(numbers[0]),
}


class Error(str):
    """A formula's failure, such as #REF!."""


class Failed(Exception):
    pass


class Unsupported(Exception):
    pass


def column_index(letters):
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - 64
    return index - 1


@cache
def place(a1):
    letters, digits = re.fullmatch(r"([A-Za-z]+)(\d+)", a1).groups()
    return int(digits) - 1, column_index(letters)


def letters(column):
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def a1(row, column):
    return f"{letters(column)}{row + 1}"


def rewritten(formula, move):
    """`move(row, column, row_is_fixed)` gives each reference's new place, or None if it is gone."""

    def one(match):
        if not match[2]:
            return match[0]
        to = move(int(match[4]) - 1, column_index(match[2]), bool(match[3]))
        return "#REF!" if to is None or to[0] < 0 else f"{match[1]}{letters(to[1])}{match[3]}{to[0] + 1}"

    return REFERENCE.sub(one, formula)


def result(formula, look_up):
    """Raises Unsupported for anything beyond arithmetic and FUNCTIONS."""
    if "#REF!" in formula:
        return Error("#REF!")
    try:
        value = _value(_parsed(formula), look_up)
    except Failed as failure:
        return Error(failure.args[0])
    except ZeroDivisionError:
        return Error("#DIV/0!")
    return int(value) if isinstance(value, float) and value.is_integer() else value


@cache
def _parsed(formula):
    source = re.sub(r"([A-Z]+\d+):([A-Z]+\d+)", r"[\1,\2]", formula[1:].replace("$", "").strip())
    try:
        return ast.parse(source, mode="eval").body
    except SyntaxError:
        return None


def _value(node, look_up):
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name) if re.fullmatch(r"[A-Z]{1,2}\d+", name):
            return look_up(place(name))
        case ast.UnaryOp(ast.USub(), operand):
            return -_number(_value(operand, look_up))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return OPERATORS[type(op)](_number(_value(left, look_up)), _number(_value(right, look_up)))
        case ast.Call(ast.Name(name), arguments) if name in FUNCTIONS:
            return FUNCTIONS[name]([n for argument in arguments for n in _numbers(argument, look_up)] or [0])
    raise Unsupported


def _numbers(node, look_up):
    if not isinstance(node, ast.List):
        return [_number(_value(node, look_up))]
    (top, left), (bottom, right) = (place(corner.id) for corner in node.elts)
    values = (look_up((row, column)) for row in range(top, bottom + 1) for column in range(left, right + 1))
    return [_number(value) for value in values if isinstance(value, int | float | Error)]


def _number(value):
    if isinstance(value, Error):
        raise Failed(value)
    try:
        return float(value or 0)
    except ValueError:
        raise Failed("#VALUE!") from None
