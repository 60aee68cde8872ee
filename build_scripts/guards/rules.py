"""Finds the rules by reading the source, and makes their mutants."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from build_scripts.guards.conditions import Conditions, forced
from build_scripts.guards.mutant import Mutant
from build_scripts.guards.source import (
    PACKAGE,
    Module,
    Source,
    assigned_names,
    called_name,
    is_constant,
    is_empty,
    return_type,
)

# In these, every refusal and obstacle stands between a user and a signature.
SIGNING_FILES = tuple(
    f"{PACKAGE}/workflows/{name}.py"
    for name in (
        "casework/case_checks",
        "casework/cases",
        "casework/signed_content",
        "casework/signoff",
        "lab/users",
        "methods/approval",
        "review/decisions",
    )
)
OBSTACLE_WORDS = ("obstacle", "shortfall", "step")  # in the name of a function that says what is in the way
JUDGING_LAYERS = (f"{PACKAGE}/science/", f"{PACKAGE}/workflows/")
BAD_VERDICTS = ("failed", "doubtful", "incomplete")
NEVER_FIRES = "the rule never fires"


class Rule(NamedTuple):
    module: Module
    node: ast.stmt | ast.expr
    harmless: str  # source that disarms the node; without any, the condition that leads to it is turned off


def find_mutants(source: Source) -> list[Mutant]:
    rules = _find_rules(source)
    conditions = Conditions(source, [rule.node for rule in rules])
    mutants = []
    for rule in rules:
        mutants += _mutants_of(rule, conditions)
    for module in source.modules.values():
        if module.file in SIGNING_FILES:
            mutants += _exported_predicate_mutants(module, conditions)
    distinct = {(mutant.file, mutant.node, mutant.replacement): mutant for mutant in mutants}
    return sorted(distinct.values(), key=lambda mutant: (mutant.file, mutant.line))


def _find_rules(source: Source) -> list[Rule]:
    rules = []
    for module in source.modules.values():
        for rule in (*_findings(module), *_verdicts(module)):
            rules += _with_uses(source, rule)
        if module.file in SIGNING_FILES:
            rules += _obstacles(module)
    return rules


def _mutants_of(rule: Rule, conditions: Conditions) -> Iterator[Mutant]:
    module = rule.module
    leading = list(conditions.leading_to(module, rule.node))
    if rule.harmless:
        yield module.mutant(rule.node, rule.harmless, NEVER_FIRES, fires_when=None)
    elif leading:
        nearest = leading[0]
        yield module.mutant(nearest.test, forced(nearest), NEVER_FIRES, nearest.fires_when)
    for condition in leading:
        yield from conditions.dropped_causes(module, *condition)


def _findings(module: Module) -> Iterator[Rule]:
    """The status of each finding that is not a plain note."""
    for node in module.nodes:
        if not isinstance(node, ast.Call):
            continue
        statuses = [keyword.value for keyword in node.keywords if keyword.arg == "status"]
        if called_name(node) == "Finding":
            statuses += node.args[:1]
        elif called_name(node) == "replace":
            statuses = [status for status in statuses if is_constant(status, "review", "withheld")]
        else:
            continue
        for status in statuses:
            for choice in _choices(module, status):
                if not is_constant(choice, "ok"):
                    yield Rule(module, choice, harmless="'ok'")


def _choices(module: Module, value: ast.expr) -> Iterator[ast.expr]:
    """What a value can come from: both sides of an `if`, and whatever was assigned to a name."""
    if isinstance(value, ast.IfExp):
        yield from _choices(module, value.body)
        yield from _choices(module, value.orelse)
        return
    yield value
    if isinstance(value, ast.Name):
        for assigned in module.values_of(value):
            yield from _choices(module, assigned)


def _verdicts(module: Module) -> Iterator[Rule]:
    knows_verdicts = "ControlResult" in module.imported_from or "Verdict" in module.imported_from
    if not knows_verdicts or not module.file.startswith(JUDGING_LAYERS):
        return
    for node in module.nodes:
        if is_constant(node, *BAD_VERDICTS) and _is_given_as_verdict(module, node):
            yield Rule(module, node, harmless="'passed'")


def _is_given_as_verdict(module: Module, word: ast.Constant) -> bool:
    """As an argument, a result or a variable named so. A reading's quality uses the same words."""
    for _, parent in module.lineage(word):
        if isinstance(parent, ast.Call):
            callee = module.functions.get(called_name(parent))
            return callee is None or "Verdict" in ast.unparse(callee.args)
        if isinstance(parent, ast.Assign):
            return "verdict" in ast.unparse(parent.targets[0])
        if not isinstance(parent, ast.IfExp | ast.Tuple | ast.keyword):
            return isinstance(parent, ast.Return | ast.AnnAssign)
    return False


def _uses_of(source: Source, home: Module, name: str) -> Iterator[tuple[Module, ast.expr]]:
    """A method is known by its name alone, and so only within its own room."""
    for module in source.modules.values():
        has_the_name = source.home_of(name, module) is home
        for node in module.nodes:
            if has_the_name and isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load):
                yield module, node
            if module.room == home.room and isinstance(node, ast.Attribute) and node.attr == name:
                yield module, node


def _with_uses(source: Source, rule: Rule) -> Iterator[Rule]:
    """A constant or a function that always gives the finding or verdict is a rule wherever it is used."""
    constant = _constant_holding(rule)
    if constant:  # it is made on import, where no test can be told from another, so only its uses are changed
        for module, use in _uses_of(source, rule.module, constant):
            yield Rule(module, use, harmless=f"__import__('msgspec').structs.replace({constant}, status='ok')")
        return
    yield rule
    function = rule.module.function_around(rule.node)
    if function and (return_type(function) == "Finding" or _always_returns(function, rule.node)):
        for module, use in _uses_of(source, rule.module, function.name):
            yield Rule(module, use, harmless="")


def _constant_holding(rule: Rule) -> str:
    """The NAME of a module's `NAME = Finding(...)`, if the rule is in one."""
    for statement in rule.module.tree.body:
        names = assigned_names(statement)
        if not names or not isinstance(statement.value, ast.Call):
            continue
        if called_name(statement.value) == "Finding" and rule.node in ast.walk(statement):
            return names[0]
    return ""


def _always_returns(function: ast.FunctionDef, node: ast.AST) -> bool:
    returns = [statement for statement in ast.walk(function) if isinstance(statement, ast.Return)]
    if len(returns) != 1 or returns[0] not in function.body:
        return False
    return not isinstance(returns[0].value, ast.ListComp) and node in ast.walk(returns[0])


def _obstacles(module: Module) -> Iterator[Rule]:
    for node in module.nodes:
        if _is_refusal(node) or _reports_an_obstacle(module, node):
            yield Rule(module, node, harmless="pass")


def _is_refusal(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call) and called_name(node.exc) == "Refusal"


def _reports_an_obstacle(module: Module, node: ast.AST) -> bool:
    """A statement under an `if` that returns, yields or appends one."""
    if not isinstance(node, ast.Return | ast.Expr) or is_empty(node.value):
        return False
    function = module.function_around(node)
    if function is None or not any(word in function.name for word in OBSTACLE_WORDS):
        return False
    return any(isinstance(parent, ast.If) for _, parent in module.lineage(node))


def _exported_predicate_mutants(module: Module, conditions: Conditions) -> Iterator[Mutant]:
    """Public yes-or-no functions, such as whether a signature still counts. Either answer may stop a signature."""
    for name, function in module.functions.items():
        if not name.startswith("_") and return_type(function) == "bool":
            yield from conditions.predicate_mutants(module, function, fires_when=True)
            yield from conditions.predicate_mutants(module, function, fires_when=False)
