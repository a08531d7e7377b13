"""Reads back the Markdown tables that the training commands print."""


def tables_in(printed):
    """Each table's rows of cells, without its header."""
    return [
        [
            [cell.strip() for cell in line.split("|")[1:-1]]
            for line in part.splitlines()
            if line.startswith("|")
        ][2:]
        for part in printed.split("## ")[1:]
    ]
