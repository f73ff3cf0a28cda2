# Each answer is right. It stands under the way that traces it to the record, or under `none`.
- question: What was revenue in 2023?
  reference: $4,362 million
  passages:
    ["Chairman's letter.", "Revenue rose to $4,362 million in 2023,\nfrom $3,980 million.  Margins held."]
  record:
    - $4,362 million
    - About $4.36 billion.
    - { answer: $4.4 billion }
    - { answer: "$4,362 million", quotes: ["Revenue soared to $4,362 million"] }
    - { answer: "$4,362 million", quotes: ["Margins held."] }
    - { answer: "$4,362 million", quotes: ["362 million in 2023"] }
  quote:
    - { answer: "$4,362 million", quotes: ["Revenue rose to $4,362 million in 2023, from $3,980 million."] }
    - { answer: "$4,362 million", quotes: ["“revenue rose to … 4,362 million”", "margins held"] }
- question: What was revenue?
  reference: $362 million
  passages: ["Revenue was $4,362 million, and costs were $362.75 million on 3,620 contracts."]
  none:
    - $362 million
    - { answer: $362 million, quotes: ["362 million"] }
    - { answer: $362 million, quotes: ["Revenue was $362 million"] }
- {
    question: How many stores?,
    reference: "25",
    passages:
      ["It has 925 staff, 25.5% margins, model X25 and $25 million of debt. See page 25, dated 25 May 2020."],
    none: ["25"],
  }
- { question: How many stores?, reference: "25", passages: ["It runs twenty-five stores."], record: ["25"] }
- {
    question: What was the ratio?,
    reference: "4.7",
    passages: ["Other ratios were 4.75 and 14.7."],
    none: ["4.7"],
  }
- {
    question: What was the fine?,
    reference: $25 million,
    passages: ["It opened 25 stores and paid $25 a share."],
    none: ["$25 million"],
  }
- {
    question: What was the fine?,
    reference: $25 million,
    passages: ["The fine was €25 million.", "Debt is $25 billion."],
    none: ["$25 million"],
  }
- question: What were total assets?
  reference: $8.734 billion
  passages: ["Balance sheet (in millions)\nCash 1,204 1,100\nTotal assets 8,734 8,102"]
  record: ["$8.734 billion", "$8,734 million", "$8.73 billion"]
- {
    question: What were total assets?,
    reference: $8.734 billion,
    passages: ["(in thousands)\nTotal assets 8,734"],
    none: ["$8,734 million"],
  }
- {
    question: "What was capex, in USD millions?",
    reference: "1577",
    passages: ["Purchases of equipment (1,577) (1,373)"],
    record: ["$1,577 million", "1577"],
  }
- {
    question: What was net income?,
    reference: -$238 million,
    passages: ["In millions\nNet income (238) 112"],
    record: ["A loss of $238 million"],
  }
- {
    question: What was net income?,
    reference: -$238 million,
    passages: ["The profit was $238 million."],
    none: ["-$238 million"],
  }
- {
    question: What was the margin?,
    reference: 17.5%,
    passages: ["The margin was 17.5 percent."],
    record: ["0.175", "17.5%"],
  }
- {
    question: What was the margin?,
    reference: 17.5%,
    passages: ["It shipped 17.5 million units at $17.5 each."],
    none: ["17.5%"],
  }
- {
    question: Wie hoch war der Umsatz?,
    reference: €1.25 million,
    passages: ["Der Umsatz betrug 1.250.000 Euro."],
    record: ["1,25 Mio. €"],
  }
- {
    question: Where is it based?,
    reference: Malmö,
    passages: ["The firm is based in MALMO."],
    record: ["Malmö"],
    quote: [{ answer: Malmö, quotes: ["based in Malmo"] }],
  }
- {
    question: Where is it based?,
    reference: York,
    passages: ["It is in Yorkshire, with a branch in New York."],
    none: ["York", { answer: York, quotes: ["It is in York"] }],
  }
- {
    question: Who leads it?,
    reference: [Ada Quill, A. Quill],
    passages: ["Ada Quill is chief executive."],
    record: ["Ms Quill"],
  }
- {
    question: When did it close?,
    reference: 2022-03-14,
    passages: ["It closed on March 14, 2022."],
    record: ["14 March 2022"],
  }
- {
    question: When did it close?,
    reference: 2022-03-14,
    passages: ["It closed in March 2022."],
    none: ["14 March 2022"],
  }
- {
    question: In what year was it founded?,
    reference: "1987",
    passages: ["Part no. 19870 was made from 1988."],
    none: ["1987"],
  }
- question: Did it pay a dividend?
  reference: "No"
  passages: ["No one left the board. The company did not pay a dividend."]
  none: ["No", { answer: "No", quotes: ["No one left the board."] }]
  quote: [{ answer: "No", quotes: ["The company did not pay a dividend."] }]
- { question: Which option?, reference: B, passages: ["A) tin B) lead"], none: [B] }
- question: What was the operating margin?
  reference: 17.5%
  passages: ["(in millions) Revenue 840. Operating income 147. Costs 693."]
  calculation:
    - { answer: 17.5%, calculation: 147 / 840 }
    - { answer: 17.5%, calculation: "147/840*100" }
    - { answer: 17.5%, calculation: "(840 - 693) / 840 = 0.175" }
    - { answer: 17.5%, calculation: "1 - 693/840" }
    - { answer: 17.5%, calculation: "operating income (147) / revenue (840)" }
    - "Margin = $147 million / $840 million = 17.5%"
    - "$147M (operating income) ÷ $840M (revenue) × 100% ≈ 17.5%"
    - "147 divided by 840 is 17.5%."
    - '\[ \frac{840 - 693}{840} \times 100 = \boxed{17.5\%} \]'
    - '{"answer": "17.5%", "calculation": "147 / 840"}'
  none:
    - 17.5%
    - { answer: 17.5%, calculation: 175 / 1000 }
    - { answer: 17.5%, calculation: 35 / 200 }
    - { answer: 17.5%, calculation: "147 / 693 = 17.5%" }
    - { answer: 17.5%, calculation: "17.5" }
    - { answer: 17.5%, calculation: "840 * 0 + 17.5" }
    - { answer: 17.5%, calculation: "840 / 840 * 7 / 4 / 100 * 1000" }
    - { answer: 17.5%, calculation: "147 / (840 - 840)" }
    - { answer: 17.5%, calculation: "process.exit(1); 147 ** 840 ** 840" }
    - { answer: 17.5%, calculation: "14.7 / 84" }
    - "<think>147 / 840 = 0.175</think>17.5%"
- question: What were days payable outstanding?
  reference: "43.8"
  passages: ["Payables were $340 million and $380 million.", "Cost of sales was $3.0 billion."]
  calculation:
    - "Average payables = ($340M + $380M) / 2 = $360M.\nDPO = 365 × $360M / $3,000M = 43.8 days."
    - { answer: "43.8", calculation: "365 * ((340 + 380) / 2) / 3000" }
  none:
    - { answer: "43.8", calculation: "365 * 420 / 3500" }
    - { answer: "43.8", calculation: "(340 + 380) / 2 = 420; 365 * 420 / 3500" }
- question: What was EBITDA?
  reference: $693 million
  passages: ["Operating income was $518 million. Depreciation was $175 million. It has 1,518 stores."]
  calculation:
    [
      "518 + 175 = 693, so $693 million",
      "Operating income of $518 million plus depreciation of $175 million gives $693 million.",
      { answer: $0.693 billion, calculation: 518+175 },
    ]
  none:
    [
      { answer: $693 million, calculation: "500 + 193" },
      { answer: $693 million, calculation: "518 + 100 + 60 + 12 + 2 + 1" },
    ]
- question: What was the change in revenue?
  reference: -6.3%
  passages: ["Revenue was 937 against 1,000."]
  calculation:
    [
      { answer: -6.3%, calculation: "(937 - 1,000) / 1,000" },
      { answer: A fall of 6.3%, calculation: "(1000 − 937) / 1000" },
    ]
- question: What was the annual growth rate over the two years?
  reference: 10%
  passages: ["Sales went from 500 to 605."]
  calculation:
    [
      { answer: 10%, calculation: "(605 / 500) ^ (1 / 2) - 1" },
      { answer: 10%, calculation: "(605/500)**0.5 - 1" },
    ]
- question: What was the total of the two items?
  reference: "262"
  passages: ["Income 500\nCharges (238)"]
  calculation: [{ answer: "262", calculation: "500 + (-238)" }, { answer: "262", calculation: "500 - 238" }]
- {
    question: How old was the firm when it listed?,
    reference: "35",
    passages: ["Founded in 1987, it listed on 3 May 2022."],
    calculation: ["2022 - 1987 = 35 years"],
  }
