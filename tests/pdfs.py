"""Reading what the site prints."""

from io import BytesIO

from pypdf import PdfReader


def text_of(response):
    assert response["Content-Type"] == "application/pdf"
    return "\n".join(page.extract_text() for page in PdfReader(BytesIO(response.content)).pages)
