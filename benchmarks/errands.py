"""One request of each kind that the drills send. Each raises Failed unless it gets the right answer."""

import io
import json
import secrets
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import cycle
from typing import Any

from benchmarks.load import SENTENCE, Client, Pair, pair_body

COLLECTION = "/collections/drill"
DOCUMENT = "/documents/text"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
ENGLISH = "The council voted on Monday to rebuild the old bridge over the river before the winter."

Errand = Callable[[Client, Pair], None]


class Failed(Exception):
    pass


def errands(port: int, model: str) -> Iterator[Errand]:
    """All kinds in turn, for ever; `deep` only if it is installed. This makes their collection."""
    with closing(Client(port)) as client:
        _ask(client, COLLECTION, b"", "PUT")
        has_deep = "deep" in _ask(client, "/info", b"", "GET")["models"]
    pair, search = partial(compare, model=model), partial(store_find_and_delete, model=model)
    return cycle([pair, read_document, pair, search, pair, *[partial(compare, model="deep")] * has_deep])


def compare(client: Client, pair: Pair, model: str) -> None:
    _ask(client, SENTENCE, pair_body(pair, model=model))


def read_document(client: Client, pair: Pair) -> None:
    name, content = secrets.choice(list(documents(mark := secrets.token_hex(4)).items()))
    if mark not in _ask(client, f"{DOCUMENT}?name={name}", content)["text"]:
        raise Failed(f"The text of {name} was not read.")


def store_find_and_delete(client: Client, pair: Pair, model: str) -> None:
    """Behind a balancer, each step may reach another replica."""
    id_ = secrets.token_hex(8)
    text = {"text": f"{ENGLISH} {id_}", "scope": id_}
    search = partial(_ask, client, f"{COLLECTION}/search", json.dumps(text | {"model": model}).encode())
    _ask(client, f"{COLLECTION}/texts", json.dumps({"texts": [text | {"id": id_}]}).encode())
    if [hit["id"] for hit in search()["results"]] != [id_]:
        raise Failed("A stored text was not found.")
    # A delete that is sent again, after its replica died, finds nothing left.
    _ask(client, f"{COLLECTION}/texts/{id_}", b"", "DELETE", fine=(200, 404))
    if search()["results"]:
        raise Failed("A deleted text was found.")


def documents(mark: str) -> dict[str, bytes]:
    """The least that each format needs to hold a line."""
    line = f"{ENGLISH} It is item {mark}."
    with zipfile.ZipFile(word := io.BytesIO(), "w") as archive:
        body = f"<w:body><w:p><w:r><w:t>{line}</w:t></w:r></w:p></w:body>"
        link = '<Relationship Type="officeDocument" Target="word/document.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{WORD}">{body}</w:document>')
    drawing = f"BT /F 9 Tf 30 700 Td ({line}) Tj ET"
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = (
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
    )
    numbered = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, start=1))
    return {
        "a.docx": word.getvalue(),
        "a.pdf": f"%PDF-1.4\n{numbered}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode(),
        "a.rtf": rf"{{\rtf1\ansi {line}\par}}".encode(),
        "a.html": f"<html><body><p>{line}</p></body></html>".encode(),
    }


def _ask(client: Client, path: str, body: bytes, method: str = "POST", fine: tuple[int, ...] = (200,)) -> Any:
    status, reply = client.post(path, body, method)
    if status not in fine:
        raise Failed(f"{method} {path} got {status}: {reply[:300]!r}")
    return json.loads(reply)
