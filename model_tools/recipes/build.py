"""Makes the bundled models, their ranker and their list of sources, as the TOML files say.

    python model_tools/recipes/build.py CORPUS WORK [--only STEP...]

CORPUS has a folder of .jsonl.xz files for each language, and sources.json with their credits.
WORK receives the corpus, divided into LANGUAGE/{train,ranker,validation}, and each network's
checkpoint, from which an interrupted run goes on.
"""

import argparse
import json
import lzma
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

import ftfy
import wordfreq
from frequency_table import write_frequency_table
from word_lists import english_strays, write_word_list

from wordahead import cli

RECIPES: dict[str, dict[str, Any]] = tomllib.loads(
    Path(__file__).with_name("recipes.toml").read_text(encoding="utf-8")
)
WORD_LISTS: dict[str, dict[str, Any]] = tomllib.loads(
    Path(__file__).with_name("word_lists.toml").read_text(encoding="utf-8")
)
DATA = Path(__file__).parents[2] / "server" / "wordahead" / "data"
STEPS = (*(RECIPES | WORD_LISTS), "detection", "ranker", "credits")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS)
    args = parser.parse_args()
    for language in RECIPES:
        if language in args.only:
            divide(args.corpus / language, args.work / language, RECIPES[language])
            train(language, args.work / language)
    for language in WORD_LISTS:
        if language in args.only and language not in RECIPES:
            train_without_text(language, args.work / language)
    if "detection" in args.only:
        write_frequency_table()
    if "ranker" in args.only:
        fit_ranker(args.work)
    if "credits" in args.only:
        write_credits(args.corpus / "sources.json")


def run(*arguments: object) -> None:
    if status := cli.main(list(map(str, arguments))):
        raise SystemExit(status)


def divide(sources: Path, work: Path, recipe: dict[str, Any]) -> None:
    for source in sorted(sources.glob("*.jsonl.xz")):
        documents = lzma.decompress(source.read_bytes()).splitlines(keepends=True)
        source_name = source.name.partition(".")[0]
        if source_name in recipe.get("misdecoded", ()):
            documents = list(map(decoded_again, documents))
        held = round(len(documents) * recipe["held_out"].get(source_name, 0))
        parts = documents[: held // 2], documents[held // 2 : held], documents[held:]
        for name, part in zip(("ranker", "validation", "train"), parts, strict=True):
            path = work / name / source.stem
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            if part:
                path.write_bytes(b"".join(part))


def decoded_again(document: bytes) -> bytes:
    paragraphs = map(ftfy.fix_encoding, json.loads(document)["text"].split("\n"))
    return json.dumps({"text": "\n".join(paragraphs)}, ensure_ascii=False).encode() + b"\n"


def train(language: str, work: Path) -> None:
    checkpoint = f"--checkpoint={work / 'network.pt'}"
    write_model(language, work / "train", checkpoint, *training_options(language, work))


def training_options(language: str, work: Path) -> list[str]:
    """Writes the word lists that they name."""
    recipe = RECIPES[language]
    options = [f"--{name}={value}" for name, value in recipe["options"].items()]
    options += [f"--weight={pattern}={weight}" for pattern, weight in recipe["weights"].items()]
    if language == "en":
        options.append(f"--exclude-words={write_misspellings(work)}")
        options.append(f"--exclude-words={write_foreign_words(work)}")
    if language in WORD_LISTS:
        frequencies, excluded = write_frequencies(language, work), work / "excluded.txt"
        strays = english_strays(language, frequencies, WORD_LISTS[language]["dictionaries"])
        excluded.write_text("\n".join([*strays, recipe.get("excluded", "")]), "utf-8")
        options += [f"--frequencies={frequencies}", f"--exclude-words={excluded}"]
    return options


def train_without_text(language: str, work: Path) -> None:
    size = WORD_LISTS[language]["size"]
    write_model(
        language, f"--frequencies={write_frequencies(language, work)}", f"--vocabulary={size}"
    )


def write_model(language: str, *arguments: object) -> None:
    output = DATA / f"{language}.msgpack"
    run("train", *arguments, "-o", output, "--language", language, "--licence=CC-BY-SA-4.0")


def write_frequencies(language: str, work: Path) -> Path:
    return write_word_list(language, work / "frequencies.txt", **WORD_LISTS[language])


def write_misspellings(work: Path) -> Path:
    """Even edited text has its "recieve", often enough to enter the vocabulary."""
    entries = (files("codespell_lib") / "data" / "dictionary.txt").read_text(encoding="utf-8")
    path = work / "misspellings.txt"
    path.write_text("\n".join(line.partition("->")[0] for line in entries.splitlines()), "utf-8")
    return path


def write_foreign_words(work: Path) -> Path:
    """Those that are rare in English, and a hundred times as common in a neighbouring language."""
    english = wordfreq.get_frequency_dict("en")
    foreign = {
        word
        for language in ("de", "es", "fr", "it", "nl", "pt")
        for word, share in wordfreq.get_frequency_dict(language, "small").items()
        if english.get(word, 0) < min(share / 100, 5e-7)
    }
    path = work / "foreign.txt"
    path.write_text("\n".join(sorted(foreign)), "utf-8")
    return path


def fit_ranker(work: Path) -> None:
    pairs = [(DATA / f"{language}.msgpack", work / language / "ranker") for language in RECIPES]
    # Like those of the languages that have no text to fit on: word frequencies alone.
    for language in filter(WORD_LISTS.__contains__, RECIPES):
        model, frequencies = work / f"{language}.msgpack", work / language / "frequencies.txt"
        run("train", "--frequencies", frequencies, "--language", language, "-o", model)
        pairs.append((model, work / language / "ranker"))
    # Models such as users train: small, narrow and without a network.
    for trained_on, fitted_on in (("blog-opennews", "news-masc"), ("blog-titus", "email-masc")):
        model = work / f"{trained_on}.msgpack"
        run("train", work / "en" / "train" / f"{trained_on}.jsonl", "-o", model)
        pairs.append((model, work / "en" / "ranker" / f"{fitted_on}.jsonl"))
    run(
        "fit-ranker", "-o", DATA / "ranker.msgpack", *(x for pair in pairs for x in ("--on", *pair))
    )


def write_credits(sources: Path) -> None:
    lines = [
        "# Sources of the bundled models",
        "",
        "The text that the models and the ranker were made from. See [the model card](MODELS.md).",
        "",
        "| Source | Words | Attribution | Licence | Origin |",
        "|---|--:|---|---|---|",
    ]
    for name, source in json.loads(sources.read_text(encoding="utf-8")).items():
        origin = (
            source["source"] if isinstance(source["source"], str) else "; ".join(source["source"])
        )
        credit = [
            text.replace("|", "/") for text in (source["attribution"], source["licence"], origin)
        ]
        lines.append(f"| {name.partition('.')[0]} | {source['words']:,} | {' | '.join(credit)} |")
    lines += ["", Path(__file__).with_name("word_list_credits.md").read_text(encoding="utf-8")]
    (DATA / "SOURCES.md").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
