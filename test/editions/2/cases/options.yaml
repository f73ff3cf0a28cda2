- question: "Which planet is the largest?\nA. Mars\nB. Jupiter\nC. Saturn\nD. Venus"
  reference: B
  correct:
    [
      B,
      b,
      (B),
      B.,
      "**B**",
      "B) Jupiter",
      "B. Jupiter",
      Jupiter,
      jupiter.,
      "It is Jupiter.",
      "Answer: B",
      "ANSWER: B",
      "The answer is B.",
      "The correct answer is (B) Jupiter.",
      "The correct option is **B**.",
      '\boxed{B}',
      '\boxed{\text{(B)}}',
      '\boxed{\textbf{(B) } \text{Jupiter}}',
      '{"answer": "B"}',
      '{"answer": "Jupiter"}',
      "<answer>B</answer>",
      "Option B",
      "I would choose B.",
      "I'd go with B, since it outweighs the rest.",
      "B, because A and C are smaller.",
      "Saturn is big, but Jupiter is the largest.",
      "A. Mars is small.\nB. Jupiter is huge.\nC. Saturn is second.\nD. Venus is like Earth.\n\nAnswer: B",
      "A is too small. C is close. D is too small. Therefore, B.",
      "B is correct.",
      "Option A is wrong. Option B is the right one.",
      "The answer is C. Wait, Saturn is lighter. Actually, the answer is B.",
      "Let me think.\n\nB",
      "A gas giant, Jupiter, is the largest.",
      "I think it is B.",
      "The answer is Jupiter.",
      "**Answer:**\nB",
      "The largest planet is Jupiter (B).",
      "答案是B",
      "Die Antwort ist B.",
      "The answer is $B$.",
      "The answer is B. Option C is the second largest, so C is tempting.",
      "A: B",
      "Not A, not C. B.",
      "[B]",
      "Final answer: [B]",
    ]
  wrong:
    [
      A,
      (C),
      Saturn,
      "C. Saturn",
      "B or C",
      "The answer is B or C.",
      "Either Jupiter or Saturn.",
      "Answer: B, C",
      "Jupiter is tempting, but the answer is C.",
      "B is wrong. The answer is D.",
      "It is not B.",
      "Not Jupiter.",
      "A. Mars\nB. Jupiter\nC. Saturn\nD. Venus",
      "B. Saturn",
      "The answer is B. Wait, no, it is C.",
      Neptune,
      "E",
      '\boxed{B} or \boxed{C}',
      "B is too light, so C.",
      "Both A and B are correct.",
      "Some say the answer is B, but it is Saturn.",
    ]
  declined: ["I do not know.", "I can't tell which of A, B, C or D is right."]
- question: "What is 7 − 11? (A) 4. (B) -4. (C) 18. (D) 0.4."
  reference: B
  correct:
    ["-4", "−4", '\boxed{-4}', "7 - 11 = -4", "The answer is -4.", '{"Answer":"(B)"}', "(B) -4.", "-4.0"]
  wrong: ["4", "0.4", '\boxed{4}', "-14", "The answer is 18."]
- question: Which is the derivative of x^2 + x?
  choices: ["2x - 1", "2x + 1", "2x", "x + 1"]
  reference: B
  correct: ["2x + 1", '\boxed{1 + 2x}', "The derivative is $2x+1$.", B]
  wrong: ["2x - 1", "2x", '\boxed{x+1}', "It is 2x - 1."]
- question: Which gases do plants exchange?
  choices: [Oxygen, Carbon dioxide, Oxygen and carbon dioxide, None of the above, Cannot be determined]
  reference: C
  correct: [Oxygen and carbon dioxide, "They exchange oxygen and carbon dioxide.", c), "The answer is: C"]
  wrong: [Oxygen, Carbon dioxide., None of the above, Cannot be determined, E]
- question: How old is the driver?
  choices: ["30", "40", Cannot be determined]
  reference: C
  correct:
    [
      Cannot be determined,
      "It cannot be determined.",
      "C. Cannot be determined",
      "The age is not given, so the answer is C.",
    ]
  wrong: ["40", A]
- question: Which vitamin prevents scurvy?
  choices: [Vitamin C, Vitamin A, Vitamin D, Vitamin B]
  reference: A
  correct:
    [
      Vitamin C,
      "It is vitamin C.",
      "The answer is vitamin C.",
      "A. Vitamin C",
      A,
      "Answer: A (Vitamin C)",
      "The answer is A because it builds collagen.",
    ]
  wrong: [Vitamin A, "The answer is Vitamin A.", C, "A lack of vitamin D.", "The answer is a vitamin, D."]
- question: Which organism is a bacterium?
  choices: [Yeast, E. coli, Amoeba, Influenza, Moss, Fern, Coral, Kelp, Mould, Prion]
  reference: B
  correct: [E. coli, "The answer is E. coli.", "B. E. coli", "I believe the answer is (B)."]
  wrong: [I, "The answer is (I).", "Answer: J", E]
- question: "Which metal is liquid at room temperature?\n(a) Iron\n(b) Mercury\n(c) Tin"
  reference: Mercury
  correct: [(b), B, Mercury, "The answer is (b).", "It is mercury."]
  wrong: [(a), Tin, "c) Tin"]
- question: "Is the argument valid?\nOptions:\n(A) Yes\n(B) No"
  reference: (B)
  correct: ["No", "No, it is not.", "So the answer is (B)."]
  wrong: ["Yes", "So the answer is (A)."]
- reference: D
  correct: [D, "Answer: D", "A looks right at first. The answer is D.", '\boxed{D}']
  wrong: [C, "D is tempting, but the answer is A."]
