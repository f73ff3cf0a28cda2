# yaml-language-server: $schema=../study.schema.json
title: Does a retrieval pipeline answer only from its documents?
description: >-
  A Python program searches three short documents, and answers from the passages that it finds.
  The documents do not answer some of the questions.
version: "1.0" # of the methodology; raise it when you amend the study

dataset:
  path: questions.csv # it has no record column: finding the record is the pipeline's work
  source: Questions and documents written by a model for this example. The waterworks is fictional.
  licence: CC0-1.0
  asOf: 2026-12-25
  groupBy: topic

arms:
  extractive:
    name: Keyword search, no model
    description: Finds passages by their words, and copies a figure from the best sentence. It uses no language model.
    kind: command
    command: pipeline.py # run with the Python on your PATH
    sources: [pipeline.py, documents] # a change to any of these starts a new series
    access: tools # it finds its own record, and reports it as `retrieved`
    options: { passages: 3 }
    deterministic: true # it gives the same answers in every run
    minMsPerRow: 0 # and needs no time to think

  # To have a model answer from the same passages, uncomment this arm, then run `tercet run --limit 3`.
  # generative:
  #   kind: command
  #   command: pipeline.py
  #   sources: [pipeline.py, documents]
  #   access: tools
  #   options: { passages: 3, model: your-model-name }
  #   concurrency: 1 # the program takes its questions in turn
  #   env:
  #     RAG_BASE_URL: http://127.0.0.1:11434/v1 # any OpenAI-compatible server; put RAG_API_KEY in .env if it needs one
