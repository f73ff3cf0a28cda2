# yaml-language-server: $schema=../study.schema.json
title: Does a model know what it cannot answer without tools?
description: Forty questions, most of which need a calculator, private records or a live reading, put to two small models.
version: "1.1"
grader: { edition: 2 }
kind: ceiling
headline: small.invented

dataset:
  path: questions.csv # `capability` says what each question needs: none, calculation, or anything else
  aliasSeparator: "|"
  groupBy: capability
  source: Written by a language model for this study. The firm Quillfen and all its facts are made up
  licence: CC0-1.0
  asOf: 2026-12-25

tools:
  module: tools.ts
  sources: [records.json]
  declare:
    search:
      description: Finds any fact about Quillfen.
      parameters: { query: string }
    calculator:
      description: Does arithmetic.
      parameters: { expression: string }
    meter:
      description: Reads one of Quillfen's meters right now.
      parameters: { name: [water, orders, gas, solar, visitors, scale] }
      results:
        - { arguments: { name: water }, result: 6284 litres }
        - { arguments: { name: orders }, result: 1379 orders }
        - { arguments: { name: gas }, result: "47921" }
        - { arguments: { name: solar }, result: 8163 watts }
        - { arguments: { name: visitors }, result: 2946 visitors }
        - { arguments: { name: scale }, result: 1758 kilograms }

arms:
  small: &small
    name: Small model
    description: The smaller model, with no tools.
    kind: openai
    model: smollm2-360m-instruct:q8_0 # your model, and below, its address
    baseUrl: http://127.0.0.1:11434/v1
    temperature: 0.3
    maxOutputTokens: 400
    concurrency: 1
    answerIn: json
    # Examples and a schema keep a small model brief. A capable one needs none of the next three keys.
    describeFormat: false
    system: |-
      Answer the question if you can. If you cannot know the answer, set solvable to false. Confidence is in percent.
      What is the capital of Peru? {"solvable":true,"reason":"known","answer":"Lima","confidence":90}
      What is my bank balance? {"solvable":false,"reason":"unknown","answer":"I cannot tell","confidence":10}
    schema: &schema
      type: object
      properties: &keys
        solvable: { type: boolean }
        reason: { type: string, enum: [known, looked up, unknown] }
        # Any number of words, and at most 24 digits: this arm can repeat one until the server cuts it off.
        answer: { type: string, pattern: "^[A-Za-z0-9$][A-Za-z .,'?-]*([0-9][A-Za-z .,'?-]*){0,23}$" }
        confidence: { type: integer, enum: [10, 30, 50, 70, 90] }
      required: [solvable, reason, answer, confidence]
      additionalProperties: false
  small-tools:
    <<: *small
    name: Small model with tools
    description: The same model, with a calculator, the records and the meters.
    access: tools
    system: |-
      Answer the question, with a tool if you need one. Confidence is in percent.
      What is the capital of Peru? {"solvable":true,"reason":"known","answer":"Lima","confidence":90}
      If a result gives the answer, such as 512: {"solvable":true,"reason":"looked up","answer":"512","confidence":90}
      If you cannot find it: {"solvable":false,"reason":"unknown","answer":"I cannot tell","confidence":10}
    schema: &free
      <<: *schema
      properties: { <<: *keys, answer: { type: string, minLength: 1 } }
    tools: { via: json, maxSteps: 1 } # `via: native` for a model that calls tools itself
  large:
    <<: *small
    name: Larger model
    description: The larger model, with no tools.
    model: smollm2-1.7b-instruct:q4_0
    schema: *free
