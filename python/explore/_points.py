"""Counterfactuals as rows that the user's model takes."""

from typing import Any

from ._cells import text_of, value_like
from ._containers import Container, Records, with_cells
from ._subject import Subject


def changed_rows(subject: Subject, data: Container, records: list[dict[str, Any]]) -> Any:
    """For each counterfactual in the records its row of the data, with just the changed cells replaced."""
    found = [
        (row, record["instance"], each["point"])
        for row, record in enumerate(records)
        for each in record.get("counterfactual", record)["counterfactuals"]
    ]
    table = subject.whole_table(data)
    inputs = subject.study.input_columns(table.without(subject.ignored))
    rows = data.take_rows([row for row, _, _ in found])
    rows = rows.as_frame() if isinstance(rows, Records) else rows
    kinds = rows.kinds()
    columns: list[Any] = [None] * len(kinds)
    for feature, name in enumerate(inputs):
        column = table.names.index(name)
        values = rows.values(column)
        cells = {
            k: point[feature]
            for k, (_, instance, point) in enumerate(found)
            if point[feature] != instance[feature]
        }
        if levels := {k: cell for k, cell in cells.items() if isinstance(cell, str)}:
            # A column may mix types, so a level is taken as the data has it, where it does.
            own = {text_of(value): value for value in data.values(column)}
            cells |= {
                k: own[level] if level in own else value_like(values[k], level) for k, level in levels.items()
            }
        columns[column] = with_cells(values, kinds[column], cells)
    return rows.refilled(columns)
