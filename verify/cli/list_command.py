"""`eigenproof list`: every result and erratum, with its status, or lemmas of the library."""

import argparse
import json

MOST_IN_FULL = 12  # lemmas: more are listed by name and title alone


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "`eigenproof show ID` shows one of them."
    parser.add_argument(
        "--lemmas", nargs="*", metavar="WORD", help="the library's lemmas with all of these words"
    )


def _lemmas(words: list[str], as_json: bool) -> None:
    from verify.report.book import lemma_search

    found = lemma_search.search(words)
    if as_json:
        print(json.dumps({"lemmas": found}))
        return
    found = [entry for entry in found if [entry["name"]] == words and "_" in words[0]] or found
    if len(found) > MOST_IN_FULL:
        print("\n".join(map(lemma_search.heading, found)))
        print(f"\n{len(found)} lemmas. Give one's name, or more words, to see the statements.")
    elif found:
        print("\n\n".join("\n".join(lemma_search.lines(entry)) for entry in found))
    else:
        print("No lemma has all of those words. Try fewer or shorter ones, such as sum or cos.")


def run(args: argparse.Namespace) -> int:
    if args.lemmas is not None:
        _lemmas(args.lemmas, args.json)
        return 0

    from theory.latex import plain_prose
    from verify.report.book import pages

    found = pages()
    results, errata = ([p for p in found if p.is_erratum == kind] for kind in (False, True))
    if args.json:
        print(
            json.dumps({"results": [p.data for p in results], "errata": [p.data for p in errata]})
        )
        return 0
    width = max(len(page.id) for page in found)
    for heading, group in (("Results", results), ("\nErrata", errata)):
        print(heading)
        for page in group:
            print(f"  {page.id:<{width}}  {page.status:<13}  {plain_prose(page.data['title'])}")
    return 0
