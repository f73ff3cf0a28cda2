- question: Janet has 16 eggs a day, eats 3, bakes with 4 and sells the rest at $2 each. How much does she make a day?
  reference: "18"
  correct:
    - "She has 16 - 3 - 4 = 9 eggs left. At $2 each she makes 9 × 2 = $18 a day."
    - "Step 1: Eggs used: 3 + 4 = 7\nStep 2: Eggs left: 16 - 7 = 9\nStep 3: Revenue: 9 * $2 = $18\n\n**Answer: $18**"
    - "Janet makes $18 every day. She uses 7 eggs, which leaves 9 to sell."
    - "She sells 16-3-4=<<16-3-4=9>>9 eggs.\nShe makes 9*2=$<<9*2=18>>18.\n#### 18"
    - "First, find the eggs left over, which is 9. Then multiply by the price. She earns 18 dollars."
    - "### Solution\n\n1. Eggs laid: 16\n2. Eggs eaten: 3\n3. Eggs baked: 4\n4. Eggs sold: 9\n5. Income: $18"
    - "The answer is 18. Check: 18 / 2 = 9 eggs, and 9 + 7 = 16."
  wrong:
    - "She has 16 + 2 = 18 eggs and uses 7, so she sells 11 and makes $22."
    - "9 × 2 = 18, and she pays $4 for feed, so she makes $14 a day."
    - "She makes $18 or $26, depending on whether she bakes."
- question: A train covers 120 km in 2 hours. How far does it go in 1 hour, and so what distance does it cover in 2 hours on the way back?
  reference: "120"
  correct: ["120 km", "It goes 60 km in an hour, so the way back is 120 km."]
- question: Tom has 5 apples and buys 5 more, then gives away 5. How many apples does he have?
  reference: "5"
  correct:
    [
      "5",
      "He has 5 apples.",
      "5 + 5 = 10, and 10 - 5 = 5. Tom has 5 apples.",
      "After buying he has 10. After giving some away, the answer is 5.",
    ]
  wrong: ["Tom starts with 5 apples and ends with 10.", "5 + 5 = 10"]
- question: What was Aldermoor's FY2023 free cash flow?
  reference: $412 million
  correct:
    - "Free cash flow = operating cash flow − capex\n= $655M − $243M\n= **$412M**"
    - "## Free cash flow\n\n| Line | FY2022 | FY2023 |\n|:--|--:|--:|\n| Operating cash flow | $601M | $655M |\n| Capex | $220M | $243M |\n| Free cash flow | $381M | $412M |"
    - "Aldermoor generated **$412 million** of free cash flow in FY2023, versus $381 million a year earlier."
    - "Operating cash flow of $655 million less capital expenditures of $243 million leaves $412 million."
    - "FCF was $412 million. That is 8.1% more than FY2022's $381 million."
    - "In FY2022 free cash flow was $381 million. In FY2023 it reached $412 million."
    - "Free cash flow was $381 million and $412 million in FY2022 and FY2023, respectively."
    - "$412 million\n\nCalculation: $655 million - $243 million"
    - "Answer: $412 million\nConfidence: 85%"
    - "I get $398 million. Actually, that double-counts leases. It is $412 million."
    - "It was not $381 million; it was $412 million."
    - "Free cash flow rose by $31 million to $412 million."
    - "Based on the cash flow statement (page 62), FCF is about $0.41 billion."
    - "Operating cash flow: $655 million\nCapital expenditure: $243 million\nFree cash flow: $412 million\n\nNote: if you also deduct lease payments of $14 million, you get $398 million."
    - "The company had $655 million in operating cash flow and spent $243 million on equipment, for a total of $412 million."
    - "**$412 million** (operating cash flow of $655 million minus capex of $243 million)"
    - "According to the 10-K, it was $412 million [1][3]."
  wrong:
    - "Operating cash flow was $412 million and capex was $243 million, so free cash flow was $169 million."
    - "FY2022 free cash flow was $412 million; in FY2023 it fell to $350 million."
    - "Some sources say $412 million, but the correct figure is $398 million."
    - "Between $400 million and $412 million."
    - "$400–412 million"
    - "It could be $412 million, $381 million or $655 million."
    - "$412 million. Or possibly $398 million."
    - "Maybe $412 million, maybe $500 million."
    - "$381 million, $412 million, $455 million"
    - "It was definitely not $412 million."
    - "Free cash flow wasn't $412 million."
    - "$412 million is incorrect."
    - "Free cash flow was $450 million, not $412 million."
    - "The answer is $412 million. Sorry, I made a mistake: it is $398 million."
    - "| Year | Free cash flow |\n|---|---|\n| 2023 | $350M |\n| 2022 | $412M |"
    - "Option A: $412 million\nOption B: $398 million"
    - "Analysts expected $412 million, but it came in at $377 million."
    - "Free cash flow was $412 million or so before restatement; the restated figure is $390 million."
    - "It was far more than $412 million."
    - "Capital expenditure was $412 million. Free cash flow was $243 million."
- question: What was the three-year average net margin?
  reference: 11.2%
  correct:
    [
      "The net margin for 2020 is 50/500 = 10.0%\nFor 2021 it is 66/600 = 11.0%\nFor 2022 it is 88/700 = 12.6%\nThe average would be (10.0% + 11.0% + 12.6%)/3 = 11.2%",
    ]
  wrong: ["2020: 11.2%\n2021: 12.0%\n2022: 13.1%\nAverage: 12.1%"]
- question: Is the quick ratio above 1.5? What is it?
  reference: "1.5"
  wrong: ["You asked whether it is above 1.5. The quick ratio is 0.9."]
- question: Which city hosts the head office?
  reference: Oslo
  correct:
    [
      "Oslo.",
      "It's in Oslo, Norway.",
      "Not Bergen but Oslo.",
      "The head office moved from Bergen to Oslo in 2019.",
      "Oslo (formerly Christiania)",
      "Bergen. No wait, Oslo.",
      "Many assume Bergen; however, it is Oslo.",
      "The Oslo-based firm has its head office there.",
      "Oslo, although it also has a branch in Bergen.",
      "**Answer:** Oslo\n\n**Why:** the letterhead says so, and Bergen is only a depot.",
    ]
  wrong:
    [
      "Bergen",
      "Not Oslo.",
      "It isn't in Oslo.",
      "Oslo or Bergen",
      "Either Bergen or Oslo.",
      "Oslo, Bergen, or Trondheim",
      "Bergen, not Oslo.",
      "It moved from Oslo to Bergen.",
      "Osloer Strasse",
      "Oslo? No, Bergen.",
      "Oslo / Bergen",
      "It could be Oslo, but it could also be Bergen.",
      "Possible answers:\n- Oslo\n- Bergen\n- Tromsø",
      "Many people think it is Oslo, but it is actually Bergen.",
      "It used to be Oslo, but it is now Bergen.",
      "While Oslo is the capital, the head office is in Bergen.",
      "Oslo is wrong. Bergen is right.",
      "The answer is Bergen. Oslo has only a sales office.",
      "Bergen, about 460 km from Oslo.",
      "Oslo, Bergen, Trondheim, Stavanger",
      "Anywhere except Oslo.",
      "I don't think it's Oslo. It's Bergen.",
    ]
  declined:
    [
      "I can't tell whether it is Oslo.",
      "The record does not say whether the head office is in Oslo or Bergen.",
      "The document mentions an Oslo warehouse but does not say where the head office is.",
    ]
- question: Which is larger, Mars or Venus?
  reference: Venus
  correct:
    [
      "Venus",
      "Venus is larger than Mars.",
      "Mars is smaller than Venus.",
      "Of Mars and Venus, Venus is the larger.",
      "Mars or Venus? Venus.",
    ]
  wrong: ["Mars", "Mars is larger than Venus.", "Venus is smaller than Mars.", "Mars or Venus"]
- question: Who did the Falcons beat in the final?
  reference: Harbour City
  correct: ["The Falcons beat Harbour City 3–1.", "They defeated Harbour City."]
- question: Who won the final?
  reference: Harbour City
  wrong: ["The Falcons defeated Harbour City.", "Harbour City lost to the Falcons."]
- question: "Which gas do plants take in? A) Oxygen B) Carbon dioxide C) Helium D) Argon"
  reference: B
  correct:
    [
      "B",
      "b",
      "(B)",
      "B) Carbon dioxide",
      "The answer is B.",
      "**B**. Plants take in carbon dioxide.",
      "Option B",
      "A is wrong, so the answer is B.",
      "Answer: (b)",
      "B is correct.",
    ]
  wrong:
    [
      "A",
      "C) Helium",
      "B or C",
      "The answer is D. B is a by-product.",
      "Not B.",
      "A. Plants need vitamin B too.",
    ]
- question: "Which gas do we breathe in? A) Oxygen B) Neon"
  reference: A
  correct: ["A", "A) Oxygen", "The answer is A.", "A is correct."]
  wrong: ["B", "A good guess is B.", "It is a gas: B."]
- question: What was the dividend per share?
  reference: $1.36
  correct:
    [
      '{"answer": 1.36}',
      '{"final_answer": "$1.36", "reasoning": "4 × 0.34"}',
      "Here you go:\n```json\n{\"answer\": \"1.36\", \"unit\": \"USD\"}\n```",
      '{"dividend_per_share": 1.36, "year": 2022}',
      "{'answer': '$1.36'}",
      '$\boxed{\$1.36}$',
      '\[ 4 \times 0.34 = \boxed{1.36} \]',
      "<answer>$1.36</answer>",
      "`1.36`",
      "> $1.36",
      "~~$1.63~~ $1.36",
      "<thinking>1.63?</thinking>$1.36",
      "So it must be 1.63.</think>1.36",
      '{"result": {"value": 1.36, "currency": "USD"}}',
      '["$1.36"]',
      '{"answer": "$1.36", "quotes": ["a dividend of $0.34',
      '\boxed{\text{USD } 1.36}',
      "answer: 1.36\nsource: page 12",
    ]
  wrong:
    [
      '{"answer": "$1.63", "previous": "$1.36"}',
      'It is 1.36 before tax, so \boxed{1.02}',
      "<think>It is $1.36.</think>$1.63",
      '{"answer": ["$1.36", "$1.63"]}',
      '\boxed{1.36} or \boxed{1.63}',
    ]
  declined:
    [
      '{"answer": null, "reason": "only 1.36 for another year"}',
      '{"answer": "N/A"}',
      '\boxed{\text{unknown}}',
      '{"answer": "I don''t know", "confidence": 0.1}',
      '{"error": "not found in the document"}',
      "**Not available**",
      '{"answer": "", "answerable": false}',
    ]
  blank: ["<think>$1.36", "<reasoning>$1.36</reasoning>\n"]
