"""The methods paragraph of a result, written from the settings that it really used."""

from collections.abc import Mapping
from typing import Any

from wordbias.core import health, intervals, permutation
from wordbias.core.embedding import Embedding
from wordbias.core.series import Series, periods_of
from wordbias.core.wording import counted, listed

SOURCES = {
    "Caliskan": "Caliskan, A., Bryson, J. J. and Narayanan, A. (2017). Semantics derived automatically from language "
    "corpora contain human-like biases. Science 356(6334).",
    "Dubossarsky": "Dubossarsky, H., Weinshall, D. and Grossman, E. (2017). Outta control: Laws of semantic change and "
    "inherent biases in word representation models. EMNLP.",
    "Garg": "Garg, N., Schiebinger, L., Jurafsky, D. and Zou, J. (2018). Word embeddings quantify 100 years of gender "
    "and ethnic stereotypes. PNAS 115(16).",
    "Ghai": "Ghai, B., Hoque, M. N. and Mueller, K. (2021). WordBias: An interactive visual tool for discovering "
    "intersectional biases encoded in word embeddings. CHI Extended Abstracts.",
    "Gonen": "Gonen, H., Jawahar, G., Seddah, D. and Goldberg, Y. (2020). Simple, interpretable and stable method for "
    "detecting words with usage change across corpora. ACL.",
    "2016a": (
        "Hamilton, W. L., Leskovec, J. and Jurafsky, D. (2016a). Diachronic word embeddings reveal statistical "
        "laws of semantic change. ACL."
    ),
    "2016b": (
        "Hamilton, W. L., Leskovec, J. and Jurafsky, D. (2016b). Cultural shift or linguistic drift? Comparing "
        "two computational measures of semantic change. EMNLP."
    ),
    "Kulkarni": "Kulkarni, V., Al-Rfou, R., Perozzi, B. and Skiena, S. (2015). Statistically significant detection of "
    "linguistic change. WWW.",
}
_METRICS = {
    "cosine": (
        "its cosine distance to the mean of the first pole's seed words less that to the second's (Ghai et al. 2021)"
    ),
    "euclidean": (
        "its Euclidean distance to the mean of the first pole's seed words less that to the second's (Garg et al. 2018)"
    ),
    "pairwise": (
        "its mean Euclidean distance to the first pole's seed words less that to the second's (Garg et al. 2018)"
    ),
    "effect": (
        "its mean cosine to the second pole's seed words less that to the first's, over the standard deviation "
        "of all those cosines (after Caliskan et al. 2017)"
    ),
}
_SCALINGS = {
    "raw": "",
    "percentile": "Scores were scaled to percentiles among the words on the same side of zero.",
    "minmax": "Scores were divided by the largest magnitude on the same side of zero.",
}
_METHODS = {
    "neighbours": "one less the share of a word's {k} nearest neighbours that both corpora have (Gonen et al. 2020)",
    "procrustes": "cosine distance after an orthogonal map fitted on the shared words (Hamilton et al. 2016a)",
    "local": (
        "cosine distance between a word's similarities to its 25 nearest shared words in each corpus (Hamilton "
        "et al. 2016b)"
    ),
    "linear": (
        "cosine distance after an orthogonal map and a ridge correction fitted to a word's 100 nearest shared "
        "words (after Kulkarni et al. 2015)"
    ),
}
_TESTS = (
    f"Permutation tests were two-sided: exact up to {permutation.EXACT_UP_TO:,} splits, and otherwise from "
    f"{permutation.DRAWS:,} draws with random seed {{seed}}."
)
_ANALYSES = {
    "leaning": [
        "A list's mean score was compared with the vocabulary's. Its p-value is the larger of two, from shuffling "
        "seed words between the poles and from random lists of the same size, corrected across axes by Holm's method.",
        f"Its 95% interval resamples both list and seeds {intervals.DRAWS:,} times.",
        _TESTS,
    ],
    "word": [
        f"A word's 95% interval resamples each pole's seeds {intervals.DRAWS:,} times, with random seed {{seed}}."
    ],
    "intersect": [
        "An intersection holds the words at or past percentile {threshold} toward each pole; its expected size "
        "assumes independent axes."
    ],
    "weat": [
        "Word embedding association tests follow Caliskan et al. 2017, with the sample standard deviation.",
        _TESTS,
    ],
    "axes": [
        f"An axis's reliability is the mean correlation of vocabulary scores over {health.SPLITS} random halvings "
        "of its seeds."
    ],
    "validate": ["Scores were fitted to {column} in {table} by least squares."],
    "trend": [
        "Following Garg et al. 2018, each period of {series} was scored in its own space, using only the list and "
        "seed words present in every period (minimum count {min_count}).",
        f"Bands are 95% intervals from {intervals.DRAWS:,} resamplings of list and seeds, pooled over {{runs}}.",
    ],
    "compare": ["{a} and {b} were compared on the seed words and vocabulary that they share."],
    "usage": ["The neighbours of “{word}” in {a} and {b} were compared at k = {k} (Gonen et al. 2020)."],
    "stability": ["Stability is intersection@k between rankings from different training seeds (Gonen et al. 2020)."],
    "evaluate": ["Methods were compared with {column} in {table} by Spearman's rho and discounted cumulative gain."],
}


def sentences(settings: Mapping[str, Any]) -> list[str]:
    said = ["Vectors were scaled to unit length."]
    if "model" in settings:
        said.append("Analyses of a single model used {model}.")
    if "axes" in settings:
        said.append(f"Under the {{metric}} metric, a word's score on an axis is {_METRICS[settings['metric']]}.")
    if "model" in settings and "vocabulary" in settings:
        size = settings["vocabulary"]
        tokens = (
            "every token of the model"
            if size == "all"
            else f"the model's first {size:,} lower-case words, or as many as it has"
        )
        said.append(f"The vocabulary was {tokens}.")
    said += [_SCALINGS[settings.get("scaling", "raw")], *_ANALYSES.get(settings["analysis"], [])]
    if settings.get("robust"):
        said.append(
            "Only robust words were kept: their interval excludes zero, and a t-test between their cosines to "
            "the two poles agrees."
        )
    if "method" in settings:
        said.append(f"Usage change between {{a}} and {{b}} was measured as {_METHODS[settings['method']]}.")
        counts = " used over {min_count} times in both, with neighbours used over {neighbour_count} times" * bool(
            settings["min_count"]
        )
        said.append(f"It ranked {{ranked}} words{counts}, pooling {{runs}}.")
    if "control" in settings:
        said.append(
            "Change was set against a control with the same documents dealt at random (after Dubossarsky et al. 2017): "
            "a word had to exceed its own change there, and that of 95% of words of similar frequency."
        )
    values = {**settings, "runs": counted(settings.get("runs", 1), "training run")}
    return [sentence.format_map(values) for sentence in said if sentence]


def about_model(loaded: Embedding | Series) -> list[str]:
    """A line for the model, or for each period, with what is needed to identify or retrain it."""
    lines = []
    for model in periods_of(loaded).values():
        line = (
            f"{model.name}: {len(model):,} words, {model.dimensions} dimensions, content hash "
            f"{model.details.content_hash}."
        )
        if model.details.training:
            used = (
                f"{key.replace('_', ' ')} {listed(value, 200) if isinstance(value, list) else value}"
                for key, value in model.details.training.items()
                if value is not None
            )
            line += f" Trained with word2vec: {', '.join(used)}."
        lines.append(line)
    return lines


def references(text: str) -> list[str]:
    return [source for mark, source in SOURCES.items() if mark in text]
