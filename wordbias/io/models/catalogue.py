"""Models that WordBias can fetch by name. Nothing is downloaded unless it is asked for."""

import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from wordbias.core.errors import InputError
from wordbias.io.models import examples, library
from wordbias.io.models.library import Record
from wordbias.io.paths import own_folder

GENSIM_DATA = "https://github.com/RaRe-Technologies/gensim-data/releases/download"
HUB_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,95}/[A-Za-z0-9][\w.-]{0,95}", re.ASCII)
STARTER, PREFERRED, OFFLINE = "minilm", "google-news", "sotu"


@dataclass(frozen=True)
class Offer:
    name: str
    origin: str
    """A gensim-data release, or a Hugging Face repository."""
    size: int
    md5: str
    description: str

    @property
    def source(self) -> str:
        return _source(self.origin)


def _source(origin: str) -> str:
    return f"https://huggingface.co/{origin}" if "/" in origin else f"{GENSIM_DATA}/{origin}/{origin}.gz"


OFFERS = {
    offer.name: offer
    for offer in (
        Offer(
            PREFERRED,
            "word2vec-google-news-300",
            1_743_563_840,
            "a5e5354d40acb95f9ec66d5977d140ef",
            "word2vec trained on Google News (Mikolov et al. 2013), the model of the WordBias paper.",
        ),
        Offer(
            "glove-wiki-gigaword-100",
            "glove-wiki-gigaword-100",
            134_300_434,
            "40ec481866001177b8cd4cb0df92924f",
            "GloVe trained on Wikipedia and Gigaword (Pennington et al. 2014), 100 dimensions.",
        ),
        Offer(
            "glove-wiki-gigaword-300",
            "glove-wiki-gigaword-300",
            394_362_229,
            "29e9329ac2241937d55b852e8284e89b",
            "GloVe trained on Wikipedia and Gigaword (Pennington et al. 2014), 300 dimensions.",
        ),
        Offer(
            "glove-twitter-100",
            "glove-twitter-100",
            405_932_991,
            "b04f7bed38756d64cf55b58ce7e97b15",
            "GloVe trained on tweets (Pennington et al. 2014), 100 dimensions.",
        ),
        Offer(
            "fasttext-wiki-news-subwords-300",
            "fasttext-wiki-news-subwords-300",
            1_005_007_116,
            "de2bb3a20c46ce65c9c131e1ad9a77af",
            "fastText trained on Wikipedia and news (Mikolov et al. 2018).",
        ),
        Offer(
            STARTER,
            "sentence-transformers/all-MiniLM-L6-v2",
            90_868_376,
            "5d228912c417f6abf7732710314ddeed",
            "The starter: the word table of the sentence encoder all-MiniLM-L6-v2. It is not word2vec.",
        ),
    )
}
NAMES = [*OFFERS, *examples.EXAMPLES]


def get(wanted: str, name: str | None = None) -> Record:
    """A catalogue entry or a Hugging Face model: from the library if it is there, else downloaded."""
    if wanted in examples.EXAMPLES:
        return examples.get(wanted, name)
    offer = OFFERS.get(wanted) or next((offer for offer in OFFERS.values() if offer.origin == wanted), None)
    if offer is None and (not HUB_NAME.fullmatch(wanted) or ".." in wanted):
        raise InputError(
            f"“{wanted[:80]}” is not in the catalogue ({', '.join(NAMES)}), nor a Hugging Face name such as "
            "google-bert/bert-base-uncased."
        )
    origin = offer.origin if offer else wanted
    source = _source(origin)
    with library.lock(origin):
        for record in library.records():
            if record.source == source and name in (None, record.name):
                return record
        name = name or (offer.name if offer else library.as_name(origin.split("/")[1]))
        library.check_name(name)
        folder = own_folder("downloads") / origin.replace("/", "--")
        folder.mkdir(exist_ok=True)
        fetch: Callable[[str, Path, str | None], Path] = _from_hub if "/" in origin else _from_gensim_data
        path = fetch(origin, folder, offer.md5 if offer else None)

        from wordbias.io.models.importing import add_as

        description = offer.description if offer else f"The word table of {origin}."
        record = add_as(path, Record(name, [], source, description))
        shutil.rmtree(folder, ignore_errors=True)
        return record


def _from_gensim_data(release: str, folder: Path, checksum: str | None) -> Path:
    from wordbias.io.models.download import download, md5

    cache = Path(os.environ.get("GENSIM_DATA_DIR", "~/gensim-data")).expanduser() / release / f"{release}.gz"
    if cache.is_file() and md5(cache) == checksum:
        return cache
    download(_source(release), folder / cache.name, f"Downloading {release}", checksum)
    return folder / cache.name


def _from_hub(repository: str, folder: Path, checksum: str | None) -> Path:
    from wordbias.io.formats import detect, huggingface
    from wordbias.io.models.download import NotOffered, download

    base = f"{os.environ.get('HF_ENDPOINT', 'https://huggingface.co').rstrip('/')}/{repository}/resolve/main"

    def first_of(*names: str) -> None:
        for name in names:
            try:
                known = checksum if name == huggingface.WEIGHTS else None
                label = f"Downloading {repository}"
                return download(f"{base}/{name}", folder / name, label, known, os.environ.get("HF_TOKEN"))
            except NotOffered:
                continue
        raise InputError(
            f"Hugging Face gave no {names[0]} for {repository}. Check the name. A private or gated model needs "
            "HF_TOKEN to be set."
        )

    first_of(*huggingface.VOCABULARIES)
    first_of(huggingface.WEIGHTS, huggingface.WEIGHTS_INDEX)
    with detect.naming_damage(huggingface.WEIGHTS_INDEX):
        shard = huggingface.weights_name(folder)
    first_of(shard)
    return folder
