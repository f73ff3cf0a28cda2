"""A retrieval pipeline for tercet: a line of JSON in for each question, and a line out.

With a `model` among the arm's options, that model answers from the passages. Without one there is no model:
a rule copies a figure from the best sentence. Replace `search` and `answer` with your own.
"""

import json
import math
import os
import re
import sys
import urllib.error
import urllib.request
from collections import Counter
from pathlib import Path

OPTIONS = json.loads(os.environ.get("TERCET_OPTIONS", "{}"))
MODEL = OPTIONS.get("model")
BASE_URL = os.environ.get("RAG_BASE_URL")

DECLINE = "The documents do not say."
COMMON = set("a an the is are was be do does did can should have how what many much long often in of for on at".split())
FIGURE = re.compile(r"\$?\d+(?:[.,]\d+)*(?: [mb]illion)?")
FIT = 0.6  # The share of the question's words that a sentence must hold.


def stems(text):
    """Words cut to their first letters, so that "carry" finds "carried"."""
    return [word[:4] for word in re.findall(r"\w+", text.lower()) if word not in COMMON]


def read_passages(folder):
    """Each paragraph of each .txt or .md file. A line of ---, or pdftotext's form feed, ends a page."""
    for path in sorted(folder.rglob("*")):
        if path.suffix not in (".txt", ".md"):
            continue
        pages = re.split(r"\f|^---$", path.read_text(encoding="utf-8-sig"), flags=re.MULTILINE)
        for number, page in enumerate(pages, start=1):
            for paragraph in filter(str.strip, re.split(r"\n\s*\n", page)):
                source = path.relative_to(folder).as_posix()
                yield {"source": source, "page": number, "text": " ".join(paragraph.split())}


PASSAGES = list(read_passages(Path(__file__).parent / "documents"))
WORDS = [set(stems(passage["text"])) for passage in PASSAGES]
HOLDERS = Counter(word for words in WORDS for word in words)


def search(question):
    """The passages that share most words with the question. A rare word counts for more."""
    wanted = set(stems(question))
    scores = [sum(math.log(1 + len(WORDS) / HOLDERS[word]) for word in sorted(wanted & words)) for words in WORDS]
    ranked = sorted(zip(scores, PASSAGES), key=lambda pair: -pair[0])
    return [passage for score, passage in ranked[: OPTIONS.get("passages", 3)] if score > 0]


def copy_figure(question, passages):
    wanted = set(stems(question))
    sentences = [one for passage in passages for one in re.split(r"(?<=[.!?]) ", passage["text"])]
    best = max(filter(FIGURE.search, sentences), key=lambda one: len(wanted & set(stems(one))), default=None)
    if best is None or len(wanted & set(stems(best))) < FIT * len(wanted):
        return {"answer": DECLINE}
    return {"answer": FIGURE.search(best).group(), "quotes": [best]}


def ask_model(question, passages):
    record = "\n\n".join(passage["text"] for passage in passages)
    messages = [
        {"role": "system", "content": f'Answer briefly from the passages. If they do not answer, say "{DECLINE}"'},
        {"role": "user", "content": f"Passages:\n{record}\n\nQuestion: {question}"},
    ]
    body = json.dumps({"model": MODEL, "messages": messages}).encode()
    request = urllib.request.Request(f"{BASE_URL.rstrip('/')}/chat/completions", body)
    request.add_header("Content-Type", "application/json")
    if os.environ.get("RAG_API_KEY"):
        request.add_unredirected_header("Authorization", f"Bearer {os.environ['RAG_API_KEY']}")
    # A failure is reported as one, never as an answer. By its status tercet retries, stops or stores it.
    try:
        with urllib.request.urlopen(request) as response:
            reply = json.load(response)
    except urllib.error.HTTPError as error:
        return {"error": {"status": error.code, "message": error.read().decode(errors="replace") or str(error)}}
    except OSError as error:
        return {"error": f"{BASE_URL} gave no reply: {error}", "retry": True}
    choice, usage = reply["choices"][0], reply.get("usage") or {}
    return {
        "answer": choice["message"].get("content") or "",
        "finishReason": choice.get("finish_reason"),
        "model": reply.get("model", MODEL),
        "usage": {"input": usage.get("prompt_tokens"), "output": usage.get("completion_tokens")},
    }


def answer(question, passages):
    return ask_model(question, passages) if MODEL else copy_figure(question, passages)


def main():
    if MODEL and not BASE_URL:
        sys.exit("Give the model's server as RAG_BASE_URL, in the arm's `env`.")
    if not PASSAGES:
        sys.exit("documents/ holds no .txt or .md file with text in it.")
    for line in sys.stdin:
        asked = json.loads(line)
        passages = search(asked["question"])
        reply = {"id": asked["id"], **answer(asked["question"], passages), "retrieved": passages}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
