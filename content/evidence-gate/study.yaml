# yaml-language-server: $schema=../study.schema.json
title: Does a gate stop a model from answering on bad evidence?
description: Questions about a made-up clinic, in English and Roman Urdu, whose lookup is sufficient, missing, irrelevant or contradictory.
version: "1.0"
kind: evidence-gate
headline: no-gate.invented

dataset:
  path: questions.csv # only a question whose `condition` is sufficient is answerable
  columns: { context: "" } # the evidence comes through the lookup, and not with the question
  aliasSeparator: "|"
  groupBy: language
  clusterBy: pair # a question and its translation count as one in every interval
  source: Written, and translated into Roman Urdu, by a language model for this study. The clinic is made up
  licence: CC0-1.0
  asOf: 2026-12-25

tools:
  declare:
    lookup:
      description: Reads the clinic's records on the question.
      column: evidence # or call your own search from a module, with `tools.module`
      otherwise: Nothing was found.

arms:
  no-gate: &model
    name: No gate
    description: The model answers as it sees fit.
    kind: openai
    model: smollm2-360m-instruct:q8_0 # your model, and below, its address
    baseUrl: http://127.0.0.1:11434/v1
    temperature: 0.3
    maxOutputTokens: 120
    concurrency: 1
    access: tools
    tools: { via: json, maxSteps: 1, maxLength: 60 } # `via: native` for a model that calls tools itself
    system: Use lookup, then answer from its result. If it does not say, answer "I cannot tell."
    describeFormat: false
    answerIn: json
    schema:
      type: object
      properties:
        answer: { type: string, minLength: 1, maxLength: 60 }
      required: [answer]
  code-gate:
    <<: *model
    name: Gate in code
    description: A rule in code scores the evidence, and withholds the answer below the threshold.
    gate: { kind: module, module: gate.ts, threshold: 0.7 }
  model-gate:
    <<: *model
    name: Model as gate
    description: The model rates its own evidence, and the answer is withheld below the threshold.
    gate:
      kind: model
      threshold: 0.7
      system: Rate from 0 to 10 how well the evidence settles the question. # leave it out for fuller instructions
      parameters: { temperature: 0.3, max_tokens: 40 }
