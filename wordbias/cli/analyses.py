"""One command per analysis."""

from typing import Any

import click

from wordbias.cli.options import MODEL, SCALING, WORDS, analysis


def _brushes(_: click.Context, __: click.Parameter, values: tuple[tuple[str, float, float], ...]) -> Any:
    brushes: dict[str, list[tuple[float, float]]] = {}
    for axis, low, high in values:
        brushes.setdefault(axis, []).append((low, high))
    return brushes or None


ROBUST = click.option("--robust", is_flag=True, help="Keep only words whose leaning is robust.")
AXIS = click.option("--axis", multiple=True, metavar="NAME", help="Which axis. Repeat it for several.")
COLUMN = click.option("--column", metavar="NAME", help="The table's column of figures, if it has several.")
WORD_COLUMN = click.option("--word-column", metavar="NAME", help="The table's column of words, if it has several.")
LIST = click.option("--words", "-w", metavar="W", required=True, help="A built-in list's name, a file, or a,b,c.")
STOP_WORDS = click.option("--stop-words", metavar="W", help="Words not to rank, in place of the English ones.")
TWO_MODELS = click.argument("a"), click.argument("b")
THRESHOLDS = (
    click.option("--k", type=int, help="The number of neighbours. By default it suits the corpus."),
    click.option("--min-count", type=int, help="Rank words used more often than this in both corpora."),
    click.option("--neighbour-count", type=int, help="Neighbours are used more often than this."),
)

COMMANDS = [
    analysis(
        "scores",
        "Score words on every axis. Without --words, score the whole vocabulary in view.",
        MODEL,
        WORDS,
        SCALING,
        click.option(
            "--brush",
            "brushes",
            type=(str, float, float),
            multiple=True,
            callback=_brushes,
            metavar="AXIS LOW HIGH",
            help="Keep words in this range. Repeat it for more ranges or axes.",
        ),
        ROBUST,
        click.option("--with-raw", is_flag=True, help="Add raw scores beside scaled ones."),
    ),
    analysis(
        "word",
        "Show one word's scores, intervals and nearest neighbours.",
        click.argument("word"),
        MODEL,
        SCALING,
        click.option("--neighbours", type=int, help="How many, for --part neighbours (default 25)."),
    ),
    analysis(
        "intersect",
        "Rank the words that lean to every POLE, such as Male Islam. With no pole, survey all pairs.",
        click.argument("poles", nargs=-1, metavar="[POLE]..."),
        MODEL,
        click.option("--threshold", type=float, help="The percentile to reach on each pole (default 0.75)."),
        ROBUST,
    ),
    analysis("leaning", "Test whether a list leans further than the vocabulary does.", MODEL, LIST),
    analysis(
        "weat",
        "Test whether targets X and Y differ in their association with attributes A and B.",
        *(click.argument(name, required=False) for name in "xyab"),
        MODEL,
        click.option("--standard", is_flag=True, help="Run the ten tests of Caliskan et al. 2017."),
    ),
    analysis("axes", "Check the health of each axis.", MODEL),
    analysis(
        "validate",
        "Fit scores to outside figures. TABLE has a column of words and a column of figures.",
        click.argument("table"),
        MODEL,
        AXIS,
        COLUMN,
        WORD_COLUMN,
    ),
    analysis(
        "trend",
        "Follow a list's mean bias through the periods of SERIES.",
        click.argument("series"),
        LIST,
        AXIS,
        click.option("--drop", multiple=True, metavar="PERIOD", help="Leave a period out. Repeat it for several."),
        click.option("--min-count", type=int, help="The uses that a word needs in a period."),
        click.option("--highlight", multiple=True, metavar="WORD", help="Also follow this single word."),
        click.option("--among", metavar="list|vocabulary", help="Where leaders, movers and correlations come from."),
        click.option("--table", metavar="FILE", help="Outside figures by word and year."),
        COLUMN,
    ),
    analysis(
        "compare",
        "Set each word's score in model A against its score in model B.",
        *TWO_MODELS,
        WORDS,
        click.option("--axis", metavar="NAME", help="Which axis. By default, the first."),
        SCALING,
    ),
    analysis(
        "change",
        "Rank the words whose use differs most between A and B: two models, or periods as NAME/PERIOD.",
        *TWO_MODELS,
        click.option("--control", metavar="SERIES", help="The control that was trained with A and B."),
        click.option("--method", metavar="NAME", help="neighbours (default), procrustes, local or linear."),
        *THRESHOLDS,
        STOP_WORDS,
    ),
    analysis("usage", "Show one word's neighbours in A and in B.", *TWO_MODELS, click.argument("word"), *THRESHOLDS),
    analysis(
        "stability",
        "Measure how well usage-change rankings agree between training runs.",
        *TWO_MODELS,
        click.option("--against", metavar="top|k|min_count", help="What to vary (default top)."),
        *THRESHOLDS,
        STOP_WORDS,
    ),
    analysis(
        "evaluate",
        "Score each usage-change method against a TABLE of gold scores.",
        *TWO_MODELS,
        click.argument("table"),
        COLUMN,
        WORD_COLUMN,
        *THRESHOLDS,
    ),
]
