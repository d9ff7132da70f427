"""Pickles and .npy files, read without running anything that they name.

Each allowed class is replaced by a stand-in that only keeps its data. Even NumPy's own classes are kept
out, since a crafted array can point them at any address in memory.
"""

import math
import pickle
from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from numpy.lib import format as npy

from wordbias.core.errors import InputError
from wordbias.core.progress import Cancelled
from wordbias.io.formats.source import CHUNK
from wordbias.io.formats.streams import File, Stream, opened


class Inert:
    """Stands in for an object. `state` holds its attributes."""

    kind = ""
    arguments: tuple[Any, ...] = ()
    state: Any = None

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


class _Dict(dict[Any, Any]):
    def __init__(self, *_: Any) -> None:
        super().__init__()


def _dtype(inert: Inert) -> np.dtype[Any]:
    dtype = np.dtype(str(inert.arguments[0]))
    if dtype.kind not in "biufUSO":
        raise ValueError(f"an array of {dtype}")
    return dtype.newbyteorder(inert.state[1]) if inert.state[1] in "<>" else dtype


def _bytes(data: Any) -> Any:
    return data.encode("latin-1") if isinstance(data, str) else data


def as_array(value: Any) -> Any:
    """The array that a stand-in describes. Anything else is returned as it is."""
    if not isinstance(value, Inert) or value.kind not in ("_reconstruct", "_frombuffer"):
        return value
    if value.kind == "_frombuffer":
        data, dtype, shape, order = value.arguments[:4]
    else:
        shape, dtype, fortran, data = value.state[-4:]
        order = "F" if fortran else "C"
    if _dtype(dtype).hasobject:
        items = [as_array(item) for item in data]
        return np.array(items, object).reshape(shape) if len(shape) > 1 else items
    return np.frombuffer(_bytes(data), _dtype(dtype)).reshape(shape, order=order)


class _Unpickler(pickle._Unpickler):
    """The pure-Python unpickler. The C one sets aside as much memory as a few damaged bytes ask for."""

    def _read_bytearray(self: Any) -> None:
        self.append(self.read(int.from_bytes(self.read(8), "little")))

    dispatch: ClassVar = {**pickle._Unpickler.dispatch, pickle.BYTEARRAY8[0]: _read_bytearray}
    _INERT: ClassVar = {
        "gensim.models.keyedvectors": "KeyedVectors Word2VecKeyedVectors FastTextKeyedVectors "
        "Doc2VecKeyedVectors EuclideanKeyedVectors Vocab CompatVocab",
        "gensim.models.word2vec": "Word2Vec Word2VecVocab Word2VecTrainables Vocab",
        "gensim.models.fasttext": "FastText FastTextKeyedVectors FastTextVocab FastTextTrainables",
        "gensim.models.doc2vec": "Doc2Vec Doc2VecVocab Doc2VecTrainables Doctag",
        "gensim.utils": "call_on_class_only",
        "numpy": "ndarray dtype float16 float32 float64",
        "numpy.core.multiarray": "_reconstruct",
        "numpy.core.numeric": "_frombuffer",
        "numpy.random": "__RandomState_ctor",
        "numpy.random._pickle": "__randomstate_ctor __bit_generator_ctor __generator_ctor",
        "numpy.random._mt19937": "MT19937",
        "numpy.random.bit_generator": "SeedSequence __pyx_unpickle_SeedSequence",
        "builtins": "hash int list set frozenset object",
        "__builtin__": "hash int long list set frozenset object",
    }

    def find_class(self, module: str, name: str) -> Any:
        # A new class or function each time, so that a pickle cannot alter one that another file will use.
        module = module.replace("numpy._core", "numpy.core")
        if name in self._INERT.get(module, "").split():
            return type(name, (Inert,), {"kind": name})
        match module, name:
            case "numpy.core.multiarray", "scalar":
                return lambda dtype, data: np.frombuffer(_bytes(data), _dtype(dtype))[0].item() if data else ""
            case "collections", "defaultdict" | "OrderedDict":
                return type(name, (_Dict,), {})
            case "_codecs", "encode":
                return lambda text, _: _bytes(text)
        raise InputError(
            f"This pickle names {module[:80]}.{name[:80]}, which is not allowed, since opening it could run code. "
            "If you trust it, load it in Python and call save_word2vec_format on its vectors."
        )


def _unpickle(stream: Stream, name: str) -> Any:
    try:
        # Latin-1 keeps Python 2's byte strings whole. `as_words` reads them as UTF-8.
        return _Unpickler(stream, encoding="latin-1").load()
    except (InputError, Cancelled):
        raise
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise InputError(f"{name} is an incomplete or damaged pickle. Copy or download it again.") from error


def read_pickle(file: File) -> Any:
    with opened(file, f"Reading {file.name}") as stream:
        return _unpickle(stream, file.name)


def as_words(values: Any, name: str, python_2: bool = True) -> list[str]:
    """A pickled vocabulary as text. Python 2's byte strings are UTF-8 if they all read as such."""
    values = as_array(values)
    values = values.tolist() if isinstance(values, np.ndarray) else values
    if not isinstance(values, list | tuple) or not all(isinstance(word, str | bytes | int) for word in values):
        raise InputError(f"{name} does not hold a list of words.")
    words = [word.decode("utf-8", "replace") if isinstance(word, bytes) else str(word) for word in values]
    try:
        return [word.encode("latin-1" if python_2 else "utf-8").decode("utf-8") for word in words]
    except UnicodeError:
        return [word.encode("utf-8", "replace").decode() for word in words]


class ArrayFile:
    """A .npy file, read in blocks of rows."""

    def __init__(self, file: File) -> None:
        self.file = file
        with opened(file) as stream:
            self.shape, _, self.dtype = self._header(stream)

    def _header(self, stream: Stream) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
        try:
            old = npy.read_magic(stream) == (1, 0)
            return npy.read_array_header_1_0(stream) if old else npy.read_array_header_2_0(stream)
        except InputError:
            raise
        except Exception as error:  # NumPy parses the header as a Python literal
            raise InputError(f"{self.file.name} is an incomplete or damaged .npy file.") from error

    def blocks(self) -> Iterator[Any]:
        with opened(self.file, f"Reading {self.file.name}") as stream:
            _, by_column, _ = self._header(stream)
            if self.dtype.hasobject:
                yield as_array(_unpickle(stream, self.file.name))
                return
            rows, width = self.shape[0], math.prod(self.shape[1:]) * self.dtype.itemsize
            step = max(1, rows if by_column else CHUNK // max(width, 1))
            for start in range(0, rows, step):
                count = min(step, rows - start)
                data = stream.read(count * width)
                if len(data) < count * width:
                    raise InputError(f"{self.file.name} is incomplete: it ends before its {rows:,} rows do.")
                shape = (count, *self.shape[1:])
                yield np.frombuffer(data, self.dtype).reshape(shape, order="F" if by_column else "C")
            stream.read(1)  # an archive checks its checksum only at the end
