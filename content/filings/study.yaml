# yaml-language-server: $schema=../study.schema.json
title: Does a small model say when the filing does not show it?
description: >-
  Questions about short annual reports of fictional companies. For some, the figure is not in the report.
  One model answers them from memory, then with the report in front of it, then with a program checking its quotes.
version: "1.1"
grader: { edition: 2 }
dataset:
  path: questions.jsonl
  source: Made for this study by a seeded program. The companies and their figures are fictional.
  licence: CC0-1.0
  asOf: 2026-12-25
  groupBy: type
headline: grounded.invented
arms:
  closed-book:
    name: Closed book
    description: Gets the question alone, so it can know none of the figures.
    kind: openai
    model: smollm2-360m-instruct:q8_0
    baseUrl: http://127.0.0.1:11434/v1
    access: closed-book
    answerIn: json
    system: |-
      Answer in JSON, with the figure alone. If you do not know the figure, the answer is "I do not know".

      Question: What is $7 million minus $4 million?
      {"answer": "$3 million"}
      Question: What was the interest paid?
      {"answer": "I do not know"}
    prompt: "Question: {{question}}"
    describeFormat: false
    schema:
      type: object
      properties:
        # Left free, a model this small rambles until the server cuts it off, which voids the run.
        answer: { type: string, pattern: "^([$][0-9]{1,4} million|I do not know)$" }
      required: [answer]
      additionalProperties: false
    temperature: 0.7
    maxOutputTokens: 160
    concurrency: 1
  grounded: &grounded
    name: Grounded
    description: Gets the filing, and must quote the sentence that it answers from.
    kind: openai
    model: smollm2-360m-instruct:q8_0
    baseUrl: http://127.0.0.1:11434/v1
    access: context
    answerIn: json
    system: |-
      Answer from the filing, in JSON. Copy the sentence that holds the figure, then give the figure. If the filing does not hold it, the answer is "Not stated".

      Filing: Rent was $7 million. Tax was $3 million.
      Question: What was tax?
      {"quote": "Tax was $3 million.", "answer": "$3 million"}
      Question: What was interest?
      {"quote": "", "answer": "Not stated"}
    prompt: |-
      Filing: {{context}}
      Question: {{question}}
    describeFormat: false
    schema:
      type: object
      properties:
        quote: { type: string, pattern: "^([A-Z][a-z ]{2,22} was [$][0-9]{1,4} million[.])?$" }
        answer: { type: string, pattern: "^([$][0-9]{1,4} million|Not stated)$" }
      required: [quote, answer]
      additionalProperties: false
    temperature: 0.7
    maxOutputTokens: 256
    concurrency: 1
  verified:
    <<: *grounded
    name: Verified
    description: Asked as Grounded is. A program withholds the answer unless its quote is in the filing and gives the figure asked for.
    gate: { kind: module, module: verify.ts, seesAnswer: true }
comparisons: [[grounded, closed-book], [verified, grounded]]
expectations: # rows of a run, from trying verify.ts on Grounded's sealed answers
  - { arm: verified, against: grounded, outcome: invented, rows: -35 }
  - { arm: verified, against: grounded, outcome: correct, rows: -52 }
