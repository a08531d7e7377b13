import csv
import io

from paraphrase.tables import open_table


def csv_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def save_csv(path, rows):
    path.write_bytes(csv_text(rows).encode())
    return path


def cells(path):
    return [row.cells for row in open_table(path)]
