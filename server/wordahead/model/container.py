"""The file format: one msgpack map with a header and arrays that are used in place.

docs/model-format.md describes it byte by byte.
"""

import math
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgpack
import numpy as np

from wordahead.arrays import Array
from wordahead.errors import WordaheadError
from wordahead.files import replacing

VERSION = 1
LARGEST_FILE = 2_000_000_000

Header = dict[str, Any]
_Loaded = TypeVar("_Loaded")

_ALIGNMENT = 16
_LARGEST_HEADER = 1_000_000
_BIN32 = struct.Struct(">BI")
_SEAL = struct.Struct("<QI")  # The file's size, and the CRC-32 of all that follows the seal.
_DTYPES = ("|u1", "|i1", "<u2", "<u4", "<f2", "<f4")


class InvalidFileError(Exception):
    """Why a file cannot be used, worded to follow its name."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise InvalidFileError(f"is corrupt: {fault}")


def write(path: Path, kind: str, header: Header, arrays: Mapping[str, Array]) -> None:
    stored = {
        name: np.ascontiguousarray(a, a.dtype.newbyteorder("<")) for name, a in arrays.items()
    }
    opening = _signature(kind) + _pack(VERSION, "seal") + bytes([0xC4, _SEAL.size])
    body = list(_body(header, stored, len(opening) + _SEAL.size))
    checksum = 0
    for part in body:
        checksum = zlib.crc32(part, checksum)
    size = len(opening) + _SEAL.size + sum(map(len, body))
    with replacing(path) as file:
        file.writelines([opening, _SEAL.pack(size, checksum), *body])


def read(path: Path, kind: str, build: Callable[[Header, dict[str, Array]], _Loaded]) -> _Loaded:
    """What `build` makes of the file. Any fault, its own too, is reported with the file's name."""
    try:
        return build(*_parse(_read_whole(path, kind), len(_signature(kind))))
    except InvalidFileError as error:
        raise WordaheadError(f"{path} {error}") from None
    except OSError as error:
        raise WordaheadError(f"cannot read the {kind} {path}: {error.strerror}") from None
    except (ValueError, TypeError, LookupError, AttributeError, zlib.error) as error:
        raise WordaheadError(f"{path} is corrupt: it is not laid out as a {kind} is") from error


def _pack(*values: object) -> bytes:
    return b"".join(msgpack.packb(value) for value in values)


def _signature(kind: str) -> bytes:
    return b"\x85" + _pack("format", f"wordahead-{kind}", "version")


def _padding(offset: int) -> int:
    """The size of the filler at `offset` that aligns the next array's data."""
    return -(offset + 2 + _BIN32.size) % _ALIGNMENT


def _body(header: Header, arrays: dict[str, Array], offset: int) -> Iterator[bytes | memoryview]:
    layout = {name: [array.dtype.str, array.shape] for name, array in arrays.items()}
    start = _pack("header", header | {"arrays": layout}, "arrays")
    start += msgpack.Packer().pack_array_header(2 * len(arrays))
    yield start
    offset += len(start)
    for array in arrays.values():
        lead = _pack(bytes(_padding(offset))) + _BIN32.pack(0xC6, array.nbytes)
        yield lead
        yield array.reshape(-1).view(np.uint8).data
        offset += len(lead) + array.nbytes


def _read_whole(path: Path, kind: str) -> Array:
    """A copy, not a mapping: a mapped file kills the process when someone writes over it."""
    size = path.stat().st_size
    if not path.is_file():
        raise InvalidFileError(f"is not a file, so it cannot be a Wordahead {kind}")
    if size > LARGEST_FILE:
        raise InvalidFileError(f"is larger than the {LARGEST_FILE // 10**9} GB that we load")
    signature = _signature(kind)
    with path.open("rb") as file:
        start = file.read(len(signature))
        if not signature.startswith(start):
            raise InvalidFileError(f"is not a Wordahead {kind}")
        if start != signature:
            raise InvalidFileError("is truncated" if start else "is empty")
        file.seek(0)
        data = np.empty(size, np.uint8)
        return data[: file.readinto(data.data)]


def _parse(data: Array, start: int) -> tuple[Header, dict[str, Array]]:
    unpacker = msgpack.Unpacker(max_buffer_size=_LARGEST_HEADER)
    unpacker.feed(data[start : start + _LARGEST_HEADER].data)
    try:
        version = unpacker.unpack()
        if version > VERSION:
            raise InvalidFileError(
                f"is newer than this Wordahead (format version {version}, not {VERSION}): upgrade"
            )
        require(version == VERSION and unpacker.unpack() == "seal", "its header is damaged")
        _check_seal(unpacker.unpack(), data, start + unpacker.tell())
        _, header, _ = unpacker.unpack(), unpacker.unpack(), unpacker.unpack()
        unpacker.read_array_header()
    except msgpack.OutOfData:
        raise InvalidFileError("is truncated within its header") from None

    arrays, offset = {}, start + unpacker.tell()
    for name, (dtype, shape) in header.pop("arrays").items():
        sane = all(type(length) is int and 0 <= length <= len(data) for length in shape)
        require(sane and dtype in _DTYPES, f"the array {name} has an unknown type")
        offset += 2 + _padding(offset) + _BIN32.size
        size = math.prod(shape) * np.dtype(dtype).itemsize
        arrays[name] = data[offset : offset + size].view(dtype).reshape(shape)
        offset += size
    return header, arrays


def _check_seal(seal: bytes, data: Array, sealed_from: int) -> None:
    require(len(seal) == _SEAL.size, "its header is damaged")
    size, checksum = _SEAL.unpack(seal)
    if len(data) < size:
        raise InvalidFileError(f"is truncated: it has {len(data):,} of {size:,} bytes")
    intact = len(data) == size and zlib.crc32(data[sealed_from:].data) == checksum
    require(intact, "its checksum does not match")
