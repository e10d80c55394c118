"""A saved mail: its subject and body. Attachments are named, and not read."""

import codecs
from dataclasses import replace
from email import message_from_bytes, policy
from email.errors import InvalidBase64CharactersDefect, InvalidBase64LengthDefect
from email.message import MIMEPart

from w3lib.encoding import resolve_encoding

from formats.builder import DocumentBuilder
from formats.errors import Cause, UnreadableFile
from formats.html import add_html
from legal.layout.blocks import BlockKind
from legal.layout.places import FilePart, Place
from legal.layout.unread import UnreadKind
from legal.layout.user_document import Format, UserDocument

_BODY_TYPES = ("text/plain", "text/html")
_DAMAGE = (InvalidBase64CharactersDefect, InvalidBase64LengthDefect)


def read_mail(data: bytes, encoding: str) -> UserDocument:
    """`encoding` is for the parts that declare none."""
    builder = DocumentBuilder()
    _add_part(
        builder, message_from_bytes(data.removeprefix(codecs.BOM_UTF8), policy=policy.default), encoding
    )
    document = builder.result(Format.MAIL)
    # What a mail sets off with > is an earlier mail, and no provision.
    blocks = (
        replace(each, kind=BlockKind.TEXT) if each.kind is BlockKind.QUOTATION else each
        for each in document.blocks
    )
    return replace(document, blocks=tuple(blocks))


def _add_part(builder: DocumentBuilder, part: MIMEPart, encoding: str) -> None:
    builder.add(str(part.get("subject", "")), Place(part=FilePart.SUBJECT), BlockKind.HEADING)
    kind = part.get_content_type()
    if part.is_multipart():  # a forwarded mail too
        for each in _shown_parts(part):
            _add_part(builder, each, encoding)
    elif kind.startswith("multipart/"):
        raise UnreadableFile(Cause.BROKEN, "its parts cannot be told apart")
    elif kind not in _BODY_TYPES or part.is_attachment() or part.get_filename():
        builder.leave_unread(UnreadKind.ATTACHMENT, Place(), part.get_filename() or kind)
    elif kind == "text/html":
        add_html(builder, _text_of(part, encoding))
    else:
        builder.add_lines(_text_of(part, encoding), Place())


def _shown_parts(part: MIMEPart) -> list[MIMEPart]:
    parts = [each for each in part.get_payload() if isinstance(each, MIMEPart)]
    subtype = part.get_content_subtype()
    if subtype == "alternative":  # the same message in several forms, the richest last
        bodies = [each for each in parts if each.is_multipart() or each.get_content_type() in _BODY_TYPES]
        return bodies[-1:] or parts
    if subtype == "related":  # the HTML names its own pictures, and knows their size
        return parts[:1] + [each for each in parts[1:] if each.get_content_maintype() != "image"]
    return parts[:1] if subtype == "signed" else parts


def _text_of(part: MIMEPart, encoding: str) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes) or any(isinstance(each, _DAMAGE) for each in part.defects):
        raise UnreadableFile(Cause.BROKEN, "its base64 is damaged")
    declared = part.get_content_charset()
    # As in a browser, Shift_JIS means Windows' superset, which has ①.
    charset = (resolve_encoding(declared) if declared and declared != "us-ascii" else None) or encoding
    if charset == "iso2022_jp":
        return payload.decode("iso2022_jp_ext", "windows_jis")
    try:
        return payload.decode(charset)
    except UnicodeError as error:
        raise UnreadableFile(Cause.WRONG_ENCODING, str(error)) from None


def _windows_jis(error: UnicodeError) -> tuple[str, int]:
    """Windows mailers send ① as ISO-2022-JP, which lacks it. JIS X 0213 has it at the same code."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    pair = bytes(byte | 0x80 for byte in error.object[error.start : error.end])
    return pair.decode("euc_jis_2004", "replace"), error.end


codecs.register_error("windows_jis", _windows_jis)
