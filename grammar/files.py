"""Reading files as people save them, and writing them whole or not at all."""

import io
import os
import re
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from unicodedata import normalize

from . import limits
from .diagnostics import Diagnostic, Place, RulewrightError, excerpt

_HEAD_BYTES = 4096
_PART_BYTES = 65_536
_TYPOGRAPHY = dict.fromkeys("\xa0\u202f\u2007\u2009", " ") | dict.fromkeys("\u200b\ufeff\x1a", "")


def read_bytes(path: str, most: int = limits.FILE_BYTES) -> bytes:
    parts, room = [], most
    try:
        with open(path, "rb", buffering=0) as file:
            while room >= 0 and (part := file.read(_PART_BYTES)):
                parts.append(part)
                room -= len(part)
    except OSError as error:
        raise file_error("read", path, error) from None
    return within_limit(b"".join(parts), path, most)


def within_limit(content: bytes, path: str, most: int = limits.FILE_BYTES, what: str = "The file") -> bytes:
    if len(content) > most:
        raise RulewrightError(Diagnostic("too-large", f"{what} is larger than {most:,} bytes.", Place(path)))
    return content


def decode(content: bytes, path: str, keep_tabs: bool = False) -> str:
    """Text with plain spaces, newlines and indentation, from UTF-8, UTF-16 or Windows-1252. In a spreadsheet, a tab
    that starts a line is no indentation but an empty cell."""
    try:
        text = content.decode(_detected(content))
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")
    if "\0" in text:
        raise RulewrightError(Diagnostic("not-text", "This is not a text file.", Place(path)))
    text = normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    for odd, plain in _TYPOGRAPHY.items():  # many times as fast as `translate`
        text = text.replace(odd, plain)
    return _without_tabs(text, path) if "\t" in text and not keep_tabs else text


def _detected(content: bytes) -> str:
    if content[:4].isascii() and 0 not in content[:4]:
        return "utf-8"
    from json import detect_encoding

    return detect_encoding(content)


def encoding_of(content: bytes) -> str:
    """For writing a file back as it came. It keeps a byte-order mark as a character."""
    encoding = _detected(content).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'le' if content[0] == 0xFF else 'be'}"
    try:
        content.decode(encoding)
    except UnicodeDecodeError:
        return "cp1252"
    return encoding


def _without_tabs(text: str, path: str) -> str:
    """Among lines indented with spaces, a tab's width would decide what belongs under what. In JSON it cannot."""
    tabbed, spaced = re.search(r"(?m)^ *\t[ \t]*[^\s#]", text), re.search(r"(?m)^ +[^\s#]", text)
    plain = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(4), text)
    if tabbed and spaced and not text.lstrip().startswith("{"):
        line = text.count("\n", 0, tabbed.start()) + 1
        message = "This line is indented with a tab, and others with spaces. Use one or the other."
        raise RulewrightError(Diagnostic("bad-indent", message, Place(path, line, 1), excerpt=excerpt(plain, line)))
    return plain


def read_text(path: str) -> str:
    return decode(read_bytes(path), path)


def read_lines(path: str) -> Iterator[str | RulewrightError]:
    """Decoded one by one, so that a file of any length takes no more memory than its longest line."""
    try:
        with open(path, "rb") as file:
            head = file.peek(_HEAD_BYTES)[:_HEAD_BYTES]
            encoding = _detected(head)
            is_wide = encoding.startswith(("utf-16", "utf-32"))
            if b"\0" in head and not is_wide:
                raise RulewrightError(Diagnostic("not-text", "This is not a text file.", Place(path)))
            text = io.TextIOWrapper(file, encoding, "replace" if is_wide else "surrogateescape")
            while line := text.readline(limits.FILE_BYTES + 1):
                content = within_limit(line.encode("utf-8", "surrogateescape"), path, what="A line")
                try:
                    yield decode(content, path).removesuffix("\n")
                except RulewrightError as error:
                    yield error
    except OSError as error:
        raise file_error("read", path, error) from None


def write_atomically(path: str, content: bytes, durable: bool = False, mode: int = 0o666) -> None:
    """If `durable`, the new content is on the disk before the old is let go."""
    draft = f"{path}.{os.urandom(6).hex()}.tmp"
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            os.replace(draft, path)
        finally:
            if os.path.exists(draft):
                os.remove(draft)
    except OSError as error:
        raise file_error("written", path, error) from None


def create_files(texts: Mapping[str, str]) -> None:
    """All of them or none, and never in place of a file that is there."""
    if present := [path for path in texts if os.path.lexists(path)]:
        message = "This is already there, and is left alone. Give another name, or move it away."
        raise RulewrightError(*(Diagnostic("file-exists", message, Place(path)) for path in present))
    written = []
    try:
        for path, text in texts.items():
            write_atomically(path, text.encode("utf-8", "replace"))
            written.append(path)
    except BaseException:
        for path in written:
            os.remove(path)
        raise


def rewrite(path: str, content: bytes) -> None:
    """Keeps the file's permissions, and any link to it."""
    target = os.path.realpath(path)
    try:
        mode = os.stat(target).st_mode
        if not mode & stat.S_IWUSR:
            raise PermissionError("it is read-only")
        write_atomically(target, content, durable=True, mode=stat.S_IMODE(mode))
        os.chmod(target, stat.S_IMODE(mode))
    except OSError as error:
        raise file_error("written", path, error) from None


@contextmanager
def locked(folder: str) -> Iterator[None]:
    """The folder is locked, since the file is replaced. Where there are no locks, comparing the file must do."""
    with ExitStack() as stack:
        with suppress(ImportError, OSError):
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


@contextmanager
def still_holding(path: str, content: bytes | None) -> Iterator[None]:
    """For writing a file that was read as `content`, or was not there. No other command writes it meanwhile."""
    with locked(os.path.dirname(os.path.realpath(path))):
        if (read_bytes(path) if os.path.isfile(path) else None) != content:
            raise file_error("written", path, OSError("someone else has just changed it, so try again"))
        yield


def file_error(verb: str, path: str, error: OSError) -> RulewrightError:
    reason = (error.strerror or str(error)).lower()
    return RulewrightError(Diagnostic("file-error", f"The file cannot be {verb}: {reason}.", Place(path)))
