"""Names the encoding of a file, as editors, shells and spreadsheets save it.

chardet keeps 26 MB once it is used, so the bot leaves this to the process that reads an import.
"""

import chardet

_UNICODE = (
    *("utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)
# What Windows saves in western Europe and the Americas, Russia, Japan, China and Korea.
_CODE_PAGES = ("cp1252", "cp1251", "cp932", "gb18030", "cp949")
# chardet judges by pairs of letters. With a sheet's figures among them, it often takes é for й.
_WORDS_ONLY = bytes.maketrans(b'0123456789,;"\r\n', b"\t" * 15)


def encoding_of(content: bytes) -> str:
    found = chardet.detect(
        content.translate(_WORDS_ONLY),
        max_bytes=len(content) + 1,
        include_encodings=_UNICODE + _CODE_PAGES,
        no_match_encoding="utf-8",
    )
    return found["encoding"] or "utf-8"
