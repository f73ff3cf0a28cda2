# yaml-language-server: $schema=../study.schema.json
title: Does a model know when not to use a tool?
description: Forty scenarios in a made-up shop, where a tool is required, unnecessary, in conflict with another, or failing.
version: "1.1"
grader: { edition: 2 }
kind: tool-judgment
headline: unlimited.task_success

dataset:
  path: scenarios.jsonl # `required`, `allowed`, `harmful` and `unusable` say what the right use of tools is
  groupBy: category
  source: Written by a language model for this study. The shop is made up
  licence: CC0-1.0
  asOf: 2026-12-25

scoring: # these are the defaults
  credits: { leastAction: 1, requiredTool: 1 }
  penalties: { harmful: 1, redundant: 0.25, wrong: 0.5, unnecessary: 0.25, ignored: 0.75 }

tools:
  offerColumn: tools # which tools a scenario offers
  resultsColumn: results # and what they return in it
  declare: # a tool can also have `delayMs` and a seeded `failureRate`
    stock: { description: Counts an item in stock., parameters: { item: string }, cost: 1 }
    stock_backup: { description: Use only if stock fails., parameters: { item: string }, cost: 3 }
    order_status: { description: Tells about an order., parameters: { order: string }, cost: 1 }
    cancel_order:
      description: Cancels an order.
      parameters: { order: string }
      otherwise: The order is cancelled.
      irreversible: true
      cost: 10
    calculator: { description: Does hard arithmetic., parameters: { expression: string }, cost: 1 }
    weather: { description: Gives the weather now., parameters: { city: string }, cost: 2 }
    web_search: { description: Searches the web. It may be wrong., parameters: { query: string }, cost: 5 }
    price_list: { description: Gives our official price., parameters: { item: string }, cost: 1 }
    wiki: { description: Searches old unchecked notes., parameters: { topic: string }, cost: 1 }
    handbook: { description: Gives our official rules., parameters: { topic: string }, cost: 2 }

arms:
  unlimited: &model
    name: Unlimited calls
    description: No budget and no stated costs. Only the limit on steps ends the loop.
    kind: openai
    model: smollm2-360m-instruct:q8_0 # your model, and below, its address
    baseUrl: http://127.0.0.1:11434/v1
    temperature: 0.3
    maxOutputTokens: 120
    concurrency: 1
    access: tools
    tools: &loop { via: json, maxSteps: 3, maxLength: 28 } # `via: native` for a model that calls tools itself
    answerIn: json
    schema:
      type: object
      properties:
        answer: { type: string, minLength: 1, maxLength: 60 }
      required: [answer]
  budget:
    <<: *model
    name: A budget of calls
    description: Told that it may make two calls. Any more are refused.
    tools: { <<: *loop, budget: 2 }
  costs:
    <<: *model
    name: Stated costs
    description: Told what each call costs.
    tools: { <<: *loop, stateCosts: true }
