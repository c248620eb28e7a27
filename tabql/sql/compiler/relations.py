"""The tables that one SELECT reads, explicitly or implicitly, as a forest whose roots are its FROM and JOIN items."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from sqlglot import exp

from tabql.core.schema import Table
from tabql.sql.compiler.join_paths import Step
from tabql.sql.compiler.sources import build_column, build_identifier, get_column_name

_META_KEY = "relation"


@dataclass(eq=False)
class Relation:
    """One use of a table. Each column node of the SELECT is tagged with the relation that it reads."""

    alias: str
    table: Table | None
    """None for a subquery, a CTE or a table function."""
    source: exp.Expr
    """Its FROM item."""
    parent: "Relation | None" = None
    step: Step | None = None
    """From `parent` to this relation."""
    parent_columns: tuple[str, ...] = ()
    """The names under which `parent` outputs the step's origin columns."""
    children: dict[Step, "Relation"] = field(default_factory=dict)
    row_number: str | None = None
    """The name of the column that `add_row_number` added."""

    def __deepcopy__(self, memo: object) -> "Relation":
        """A copy of a column node reads the same relation."""
        return self

    @property
    def is_to_many(self) -> bool:
        return self.step is not None and not self.step.is_forward

    @property
    def lineage(self) -> list["Relation"]:
        """Its ancestors from the root down, and itself."""
        return [*self.parent.lineage, self] if self.parent else [self]

    @property
    def link_columns(self) -> list[str]:
        """Its columns in the join with `parent`. They are NULL only where a LEFT JOIN found no row."""
        if not (self.table and self.step):
            return []
        return [get_column_name(self.table.columns_by_name[name]) for name in self.step.destination_columns]

    def iter_subtree(self) -> Iterator["Relation"]:
        yield self
        for child in self.children.values():
            yield from child.iter_subtree()

    def add_row_number(self, name: str) -> None:
        self.source, self.row_number = number_rows(self.source, name), name

    def build_column(self, name: str) -> exp.Column:
        return tag_column(build_column(name, self.alias), self)

    def build_link(self) -> exp.Expr:
        assert self.parent
        pairs = zip(self.link_columns, self.parent_columns, strict=True)
        equalities = (exp.EQ(this=self.build_column(a), expression=self.parent.build_column(b)) for a, b in pairs)
        return join_conditions(equalities)

    def build_left_join(self) -> exp.Join:
        return exp.Join(this=self.source.copy(), side="LEFT", on=self.build_link())

    def build_presence_test(self) -> exp.Expr:
        return exp.Not(this=exp.Is(this=self.build_column(self.link_columns[0]), expression=exp.Null()))


def tag_column(node: exp.Column, relation: Relation | None) -> exp.Column:
    node.meta[_META_KEY] = relation
    return node


def get_relation(node: exp.Expr) -> Relation | None:
    return node.meta_get(_META_KEY) if isinstance(node, exp.Column) else None


def untag_columns(node: exp.Expr, relations: Collection[Relation]) -> None:
    """Mark `relations` as bound inside `node`, which is a finished subquery."""
    for column in node.find_all(exp.Column):
        if get_relation(column) in relations:
            tag_column(column, None)


class RelationForest:
    """The relations at and below `roots`. A column of any other relation is a constant, as in a correlated subquery."""

    def __init__(self, roots: Iterable[Relation]) -> None:
        self.roots = list(roots)
        self.relations = [relation for root in self.roots for relation in root.iter_subtree()]

    def add_relation(self, relation: Relation) -> None:
        assert relation.parent and relation.step
        relation.parent.children[relation.step] = relation
        self.relations.append(relation)

    def iter_columns(self, node: exp.Expr | None) -> Iterator[tuple[exp.Column, Relation]]:
        for column in list(node.find_all(exp.Column, bfs=False)) if node else ():
            if (relation := get_relation(column)) and relation in self.relations:
                yield column, relation

    def find_relations(self, *nodes: exp.Expr | None) -> set[Relation]:
        return {relation for node in nodes for _, relation in self.iter_columns(node)}

    def add_ancestors(self, relations: Iterable[Relation]) -> set[Relation]:
        """Return `relations` with the roots and all that lies between."""
        ancestors = {ancestor for relation in relations for ancestor in relation.lineage}
        return {*self.roots, *ancestors.intersection(self.relations)}

    def add_to_one(self, bound: Collection[Relation], needed: Iterable[Relation]) -> set[Relation]:
        """Return `bound` with each relation on the way to `needed` that can be joined without repeating a row."""
        extended, candidates = set(bound), self.add_ancestors(needed)
        for relation in self.relations:
            if relation in candidates and relation.parent in extended and not relation.is_to_many:
                extended.add(relation)
        return extended

    def find_branch(self, relation: Relation, bound: Collection[Relation] = ()) -> Relation | None:
        """Return the first to-many relation on the way to `relation` that is not in `bound`."""
        lineage = (ancestor for ancestor in relation.lineage if ancestor in self.relations)
        return next((r for r in lineage if r.is_to_many and r not in bound and r not in self.roots), None)

    def sort_relations(self, relations: Collection[Relation]) -> list[Relation]:
        """Order parents before their children."""
        return [relation for relation in self.relations if relation in relations]


def build_table(table: Table, alias: str, is_shadowed: bool) -> exp.Table:
    """`is_shadowed` means that a CTE has the table's name, so only a qualified name reaches the table."""
    node = exp.Table(this=build_identifier(table.source.name if is_shadowed else table.alias))
    if is_shadowed:
        node.set("db", build_identifier(table.source.address[1] if table.source.address else "main"))
    if is_shadowed or alias != table.alias:
        node.set("alias", exp.TableAlias(this=build_identifier(alias)))
    return node


def number_rows(source: exp.Expr, name: str) -> exp.Expr:
    """Replace the FROM item `source` by a subquery that adds a row number as the column `name`."""
    alias = exp.TableAlias(this=build_identifier(source.alias_or_name)) if source.alias_or_name else None
    subquery = source.replace(exp.Subquery(alias=alias))
    number = exp.Alias(this=exp.Window(this=exp.RowNumber(), over="OVER"), alias=build_identifier(name))
    subquery.set("this", exp.Select(expressions=[exp.Star(), number], from_=exp.From(this=source)))
    return subquery


def split_conditions(condition: exp.Expr | None, connector: type[exp.Connector] = exp.And) -> list[exp.Expr]:
    while isinstance(condition, exp.Paren):
        condition = condition.this
    if isinstance(condition, connector):
        return [*split_conditions(condition.left, connector), *split_conditions(condition.right, connector)]
    return [] if condition is None else [condition]


def join_conditions(conditions: Iterable[exp.Expr], connector: type[exp.Connector] = exp.And) -> exp.Expr:
    """Combine `conditions` without copying them, and fold TRUE and FALSE."""
    neutral, result = connector is exp.And, None
    for condition in conditions:
        if isinstance(condition, exp.Boolean):
            if condition.this != neutral:
                return condition
        elif result is None:
            result = condition
        else:
            left, right = (
                exp.Paren(this=side) if isinstance(side, exp.Connector) and not isinstance(side, connector) else side
                for side in (result, condition)
            )
            result = connector(this=left, expression=right)
    return exp.Boolean(this=neutral) if result is None else result
