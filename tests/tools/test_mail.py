import gzip
import mailbox
from email.message import EmailMessage

import pytest

from wordahead_tools.corpus import cutting
from wordahead_tools.corpus.reading import read_batches

# Quoted-printable breaks this line inside "zorblattish".
BODY = "Grüße from the marsh, where all of the herons have now gone quite zorblattish again."


def letter(transfer="quoted-printable", charset="utf-8"):
    message = EmailMessage()
    message["From"], message["Subject"] = "Kim <kim@example.org>", "Re: Schöne Vögel"
    message.set_content(BODY, charset=charset, cte=transfer)
    return message


def documents(path):
    return [text for batch in read_batches([str(path)]) for text in batch.documents()]


@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_a_message_is_its_subject_and_its_plain_text(tmp_path, transfer, charset):
    message = letter(transfer, charset)
    message.add_alternative("<p>The same in HTML</p>", subtype="html")
    message.add_attachment("An attached note")
    (tmp_path / "a.eml").write_bytes(message.as_bytes())
    assert documents(tmp_path / "a.eml") == [f"Schöne Vögel\n{BODY}"]


@pytest.mark.parametrize("name", ["inbox.mbox", "Inbox"])
@pytest.mark.parametrize("piece_bytes", [300, cutting.PIECE_BYTES])
def test_each_message_of_a_mailbox_is_a_document(tmp_path, monkeypatch, name, piece_bytes):
    monkeypatch.setattr(cutting, "PIECE_BYTES", piece_bytes)
    box = mailbox.mbox(tmp_path / name)
    for transfer in ("quoted-printable", "base64", "8bit"):
        box.add(letter(transfer))
    box.close()
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress((tmp_path / name).read_bytes()))
    for path in (tmp_path / name, tmp_path / f"{name}.gz"):
        assert documents(path) == [f"Schöne Vögel\n{BODY}"] * 3


@pytest.mark.parametrize(
    "data",
    [
        "Grüße from the marsh.".encode(),
        "To: kim@example.org\n\nGrüße from the marsh.".encode("utf-16"),
        "To: kim@example.org\n\nGrüße from the marsh.".encode("cp1252"),
        "Content-Type: text/plain; charset=typo\n\nGrüße from the marsh.".encode("utf-8-sig"),
        "Content-Type: text/plain; charset=us-ascii\n\nGrüße from the marsh.".encode(),
    ],
)
def test_drafts_and_wrong_charsets(tmp_path, data):
    (tmp_path / "a.eml").write_bytes(data)
    assert documents(tmp_path / "a.eml") == ["Grüße from the marsh."]
