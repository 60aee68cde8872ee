"""The conditions that lead to a rule, and the mutants that take away one cause at a time."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from build_scripts.guards.mutant import Mutant
from build_scripts.guards.source import Module, Source, called_name, is_constant, is_empty, return_type

# Calls whose truth follows that of their first argument.
TRANSPARENT_CALLS = ("all", "any", "asarray", "bool", "list", "next", "sorted", "tuple")


class Condition(NamedTuple):
    test: ast.expr
    fires_when: bool


def forced(condition: Condition) -> str:
    """Source that never fires. It still evaluates the test, which may assign a name."""
    test = ast.unparse(condition.test)
    return f"({test}) and False" if condition.fires_when else f"({test}) or True"


class Conditions:
    def __init__(self, source: Source, rules: list[ast.AST]) -> None:
        self._source = source
        self._rules = set(rules)
        self._followed: set[tuple[ast.AST, bool]] = set()

    def leading_to(self, module: Module, node: ast.AST) -> Iterator[Condition]:
        """The nearest first."""
        for child, parent in module.lineage(node):
            yield from self._early_exits(parent, child)
            if isinstance(parent, ast.If | ast.IfExp) and child is not parent.test:
                body = parent.body if isinstance(parent, ast.If) else [parent.body]
                if child in body:
                    yield Condition(parent.test, fires_when=True)
                elif not self._holds_a_rule(body):
                    yield Condition(parent.test, fires_when=False)
            elif isinstance(parent, ast.ListComp | ast.GeneratorExp) and child is parent.elt:
                yield from _filters(parent, fires_when=True)

    def _early_exits(self, parent: ast.AST, child: ast.AST) -> Iterator[Condition]:
        """Each `if ...: return` or `continue` that stands before the child, unless it is a rule itself."""
        block = getattr(parent, "body", None)
        if not isinstance(block, list) or child not in block:
            return
        for statement in reversed(block[: block.index(child)]):
            is_exit = isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Return | ast.Continue)
            if is_exit and not self._holds_a_rule(statement.body):
                yield Condition(statement.test, fires_when=False)

    def _holds_a_rule(self, block: list[ast.AST]) -> bool:
        return any(not self._rules.isdisjoint(ast.walk(node)) for node in block)

    def dropped_causes(self, module: Module, test: ast.expr, fires_when: bool) -> Iterator[Mutant]:
        """A mutant for each part of `test` that can bring it to `fires_when` alone. Each part is followed once."""
        if (test, fires_when) in self._followed:
            return
        self._followed.add((test, fires_when))
        yield from _dropped_operands(module, test, fires_when)
        for part in _parts_of(module, test, fires_when):
            yield from self.dropped_causes(module, *part)
        if isinstance(test, ast.Name) and fires_when:
            for addition in module.additions_to(test):
                for condition in self.leading_to(module, addition):
                    yield from self.dropped_causes(module, *condition)
        if isinstance(test, ast.Call | ast.Attribute):
            name = called_name(test) if isinstance(test, ast.Call) else test.attr
            home = self._source.home_of(name, module)
            if name in home.functions:
                yield from self.predicate_mutants(home, home.functions[name], fires_when)

    def predicate_mutants(self, module: Module, function: ast.FunctionDef, fires_when: bool) -> Iterator[Mutant]:
        """Each `return` that can fire the caller's rule gives the other answer, and loses each of its causes."""
        returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
        for statement in returns:
            if not _can_be(statement.value, fires_when) or self._holds_a_rule([statement]):
                continue
            other_answer = _other_answer(return_type(function), fires_when)
            if other_answer:
                change = f"{function.name} gives {other_answer}"
                yield module.mutant(statement.value, other_answer, change, fires_when)
            for condition in (Condition(statement.value, fires_when), *self.leading_to(module, statement)):
                yield from self.dropped_causes(module, *condition)


def _can_be(value: ast.expr | None, truth: bool) -> bool:
    if value is None:
        return False
    if truth:
        return not is_empty(value)
    return not is_constant(value, True)


def _other_answer(type_name: str, fires_when: bool) -> str:
    """Nothing, for a type that has no plain opposite."""
    if type_name == "bool":
        return str(not fires_when)
    if fires_when and type_name == "str":
        return "''"
    if fires_when and type_name.endswith("| None"):
        return "None"
    return ""


def _dropped_operands(module: Module, test: ast.expr, fires_when: bool) -> Iterator[Mutant]:
    """Any operand of an `or` can make it true, and any operand of an `and` can make it false."""
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or if fires_when else ast.And):
        for operand in test.values:
            yield module.mutant(operand, forced(Condition(operand, fires_when)), "this cause is dropped", fires_when)
    elif isinstance(test, ast.BinOp) and isinstance(test.op, ast.BitOr if fires_when else ast.BitAnd):
        for kept in (ast.unparse(test.left), ast.unparse(test.right)):
            yield module.mutant(test, kept, f"only {kept} is kept", fires_when)
    elif isinstance(test, ast.Compare) and len(test.ops) > 1 and not fires_when:
        for kept in _without_each_link(test):
            yield module.mutant(test, kept, f"only {kept} is kept", fires_when)


def _without_each_link(chain: ast.Compare) -> Iterator[str]:
    operands = [chain.left, *chain.comparators]
    links = []
    for index, operator in enumerate(chain.ops):
        links.append(ast.unparse(ast.Compare(operands[index], [operator], [operands[index + 1]])))
    for dropped in range(len(links)):
        yield " and ".join(links[:dropped] + links[dropped + 1 :])


def _parts_of(module: Module, test: ast.expr, fires_when: bool) -> list[Condition]:
    """The expressions whose truth makes up that of `test`."""
    match test:
        case ast.UnaryOp(op=ast.Not() | ast.Invert()):
            return [Condition(test.operand, not fires_when)]
        case ast.Compare(ops=[ast.Is()], comparators=[ast.Constant(value=None)]):
            return [Condition(test.left, not fires_when)]
        case ast.Compare(ops=[ast.IsNot()], comparators=[ast.Constant(value=None)]):
            parts = [test.left]
        case ast.BoolOp():
            parts = test.values
        case ast.BinOp(op=ast.BitOr() | ast.BitAnd()):
            parts = [test.left, test.right]
        case ast.NamedExpr() | ast.Subscript():
            parts = [test.value]
        case ast.Name():
            parts = module.values_of(test)
        case ast.Call() if called_name(test) in TRANSPARENT_CALLS:
            parts = test.args[:1] or [test.func.value]  # `any(flags)` or `flags.any()`
        case ast.GeneratorExp() | ast.ListComp() | ast.SetComp():
            return [Condition(test.elt, fires_when), *_filters(test, fires_when)]
        case _:
            parts = []
    return [Condition(part, fires_when) for part in parts]


def _filters(comprehension: ast.GeneratorExp | ast.ListComp | ast.SetComp, fires_when: bool) -> Iterator[Condition]:
    for generator in comprehension.generators:
        for test in generator.ifs:
            yield Condition(test, fires_when)
