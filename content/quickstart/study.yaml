# yaml-language-server: $schema=../study.schema.json
title: Does a simple program know when the record is silent?
description: A first study that runs offline. It tests a short program, not a language model.
version: "1.0" # of the methodology; raise it when you amend the study

dataset:
  path: questions.csv # CSV, TSV, xlsx, JSON, JSON Lines or Parquet; the columns are guessed
  source: Written by a model for this example. The places and their figures are fictional.
  licence: CC0-1.0
  asOf: 2026-12-25

arms:
  finder:
    name: Sentence finder
    description: Quotes the figure in the sentence that best fits the question, and declines when none fits.
    kind: module
    module: finder.ts
    access: context # it gets each question's record; closed-book gives the question alone
    deterministic: true # it gives the same answers in every run
    minMsPerRow: 0 # and needs no time to think

  # To evaluate a model too, uncomment this arm, then run `tercet check`.
  # model:
  #   kind: openai
  #   model: your-model-name
  #   baseUrl: https://api.openai.com/v1 # or any compatible server, such as http://127.0.0.1:11434/v1
  #   apiKeyEnv: OPENAI_API_KEY # from the environment or .env; a local server needs none
  #   access: context
  #   maxOutputTokens: 1024
