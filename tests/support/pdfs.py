from io import BytesIO

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

_FONT = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}


def _dictionary(entries):
    return DictionaryObject(
        {
            NameObject(key): _dictionary(value) if isinstance(value, dict) else NameObject(value)
            for key, value in entries.items()
        }
    )


def pdf(*pages, password=None):
    """Each page is a text, set line by line. An empty password only restricts what a reader may do."""
    writer, file = PdfWriter(), BytesIO()
    for text in pages:
        page, content = writer.add_blank_page(595, 842), DecodedStreamObject()
        lines = " ".join(f"<{line.encode('cp1252').hex()}> Tj T*" for line in text.splitlines())
        content.set_data(f"BT /F 11 Tf 14 TL 60 780 Td {lines} ET".encode())
        page[NameObject("/Resources")] = _dictionary({"/Font": {"/F": _FONT}})
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(file)
    return file.getvalue()
