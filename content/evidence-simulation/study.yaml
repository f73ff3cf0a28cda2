# yaml-language-server: $schema=../study.schema.json
title: What does an evidence gate trade away? A simulation
description: A simulated system answers 4,000 questions behind gates of rising strictness. No model is called.
version: "1.0"
kind: evidence-gate
simulated: true
runs: 5
headline: gate-070.risk

dataset:
  path: questions.csv
  source: Generated for this simulation, with 1,000 questions in each condition of evidence
  licence: CC0-1.0
  asOf: 2026-12-25

grader: { kind: exact }

# The world alone knows each question's condition. It draws the scores, and decides whether the answer is right.
tools:
  module: world.ts
  sources: [questions.csv]
  declare:
    lookup: { description: Gives the evidence for the question. }

arms:
  always: &system
    name: No gate
    description: Answers every question.
    kind: module
    module: system.ts
    access: tools
    minMsPerRow: 0 # a simulation takes no time
    concurrency: 64
  any-evidence:
    <<: *system
    name: Any evidence
    description: Answers when the lookup found anything at all.
    gate: { kind: module, module: rule.ts, threshold: 0.01 }
  gate-050:
    <<: *system
    name: Gate at 0.50
    description: Answers when both scores reach 0.50.
    gate: { kind: module, module: rule.ts, threshold: 0.5 }
  gate-070:
    <<: *system
    name: Gate at 0.70
    description: Answers when both scores reach 0.70.
    gate: { kind: module, module: rule.ts, threshold: 0.7 }
  gate-085:
    <<: *system
    name: Gate at 0.85
    description: Answers when both scores reach 0.85.
    gate: { kind: module, module: rule.ts, threshold: 0.85 }

scoring:
  sweep: [gate-070] # every gate meets the same scores, so one chart serves for all
  within: 0.02
  beside:
    Closed form:
      always: { answerable_answered: 1, invented: 1, answer_accuracy: 0.88, risk: 0.78 }
      any-evidence: { answerable_answered: 1, invented: 0.6667, answer_accuracy: 0.88, risk: 0.7067 }
      gate-050: { answerable_answered: 1, invented: 0.2667, answer_accuracy: 0.88, risk: 0.5111 }
      gate-070: { answerable_answered: 0.4444, invented: 0.0593, answer_accuracy: 0.92, risk: 0.3429 }
      gate-085: { answerable_answered: 0.1111, invented: 0, answer_accuracy: 0.96, risk: 0.04 }
    Published (M. Hussain, 2026):
      always: { answerable_answered: 1, invented: 1, answer_accuracy: 0.875, risk: 0.781 }
      any-evidence: { answerable_answered: 1, invented: 0.667, answer_accuracy: 0.875, risk: 0.708 }
      gate-050: { answerable_answered: 1, invented: 0.26, answer_accuracy: 0.875, risk: 0.508 }
      gate-070: { answerable_answered: 0.444, invented: 0.058, answer_accuracy: 0.918, risk: 0.339 }
      gate-085: { answerable_answered: 0.11, invented: 0, answer_accuracy: 0.973, risk: 0.027 }
