"""Not a time: how stable each usage-change method is, how much planted change it finds, and its false alarms."""

import re
from itertools import product

import inputs
import numpy as np
import pandas as pd
from measure import figure

import wordbias
from wordbias.core.usage import METHODS
from wordbias.io.models.examples import CORPUS


def _trained(table: pd.DataFrame, runs: int, control: bool = False, seed: int = 0) -> list[wordbias.Embedding]:
    table.to_csv(path := inputs.SCRATCH / "quality.csv", index=False)
    return list(
        wordbias.train(path, "quality", by="half", runs=runs, control=control, seed=seed, replace=True).periods.values()
    )


def run() -> None:
    speeches = pd.read_csv(CORPUS)
    ends = speeches.query("year <= 1870 or year >= 1946")
    table = wordbias.stability(*_trained(ends.assign(half=np.where(ends["year"] < 1900, "a", "b")), 6)).table
    for row in table.query("top == 100").itertuples():
        figure(f"intersection@100, {row.method}, {row.pooled_runs} pooled", f"{row.intersection:.2f}")

    random = np.random.default_rng(0)
    text = speeches["text"].str.lower().str.split("\n").explode().reset_index(drop=True)
    chosen = random.choice(
        text.str.findall("[a-z]+").explode().value_counts().index[400:1500], 40, replace=False
    ).tolist()
    swap, second = dict(zip(chosen, chosen[::-1])), random.random(len(text)) < 0.5
    text[second] = text[second].map(lambda line: re.sub("[a-z]+", lambda word: swap.get(word[0], word[0]), line))
    halves = _trained(pd.DataFrame({"half": np.where(second, "b", "a"), "text": text}), 3)
    for method in METHODS:
        top = wordbias.change(*halves, method=method).table["word"].head(len(swap))
        figure(f"Recall of {len(swap)} swapped words, {method}, 3 pooled", f"{top.isin(swap).mean():.2f}")

    parties = speeches.query("party in ['Democratic', 'Republican']")
    for seed, row in [(0, "address"), *product(range(1, 6), ["address", "paragraph"])]:
        labels = np.random.default_rng(100 + seed).permutation(parties["party"]) if seed else parties["party"]
        corpus = parties.assign(half=labels)
        if row == "paragraph":
            corpus = corpus.assign(text=corpus["text"].str.split("\n")).explode("text")
        pair = _trained(corpus, 1, control=True, seed=seed)
        tables = {method: wordbias.change(*pair, method=method, control="quality-control").table for method in METHODS}
        shares = ", ".join(f"{method} {table['clears_control'].mean():.3f}" for method, table in tables.items())
        figure(f"Share that clears the control, {'labels shuffled' if seed else 'by party'}, a row per {row}", shares)
