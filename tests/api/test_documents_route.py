from support.servers import assert_problem
from support.small_documents import docx, pdf, run

DOCUMENT = "/documents/text"


def test_a_file_becomes_text(client):
    body = "Привет, мир.\r\nВторая строка.".encode("utf-16")
    reply = client.post(DOCUMENT, params={"name": "письмо.txt"}, content=body).json()
    assert reply == {"text": "Привет, мир.\nВторая строка.", "warnings": []}


def test_the_encoding_may_be_named(client):
    reply = client.post(DOCUMENT, params={"encoding": "koi8-r"}, content="Да".encode("koi8-r"))
    assert reply.json()["text"] == "Да"


def test_an_unreadable_file_is_refused_by_its_name(client):
    response = client.post(DOCUMENT, params={"name": "essay.docx"}, content=b"PK\x03\x04" + bytes(200))
    assert "essay.docx" in assert_problem(response, 422, "unreadable_document")


def test_a_bad_parameter_is_a_problem_too(client):
    response = client.post(DOCUMENT, params={"name": "x" * 300}, content=b"Hello.")
    assert "name should have at most 255" in assert_problem(response, 422, "invalid_request")


def test_a_worker_reads_documents_and_outlives_a_damaged_one(client):
    line = "The fleet left the harbour."
    assert "damaged" in assert_problem(
        client.post(DOCUMENT, content=pdf(line)[:60]), 422, "unreadable_document"
    )
    for body in (pdf(line), docx(run(line)), f"<p>{line}</p>"):
        assert client.post(DOCUMENT, content=body).json() == {"text": line, "warnings": []}
