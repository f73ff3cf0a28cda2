- question: A baker makes 12 trays of 8 rolls and sells 70 rolls. How many rolls are left?
  reference: "26"
  correct:
    - "12 × 8 = 96 rolls.\n96 - 70 = 26 rolls are left."
    - "He makes 12*8=96. After selling 70, he has 26 left."
    - "First, 12 * 8 = 96.\nThen 96 - 70 = 26.\nSo 26 rolls are left after he sells 70."
    - "96 - 70 = 26.\nCheck: 26 + 70 = 96."
    - "**Step 1:** 12 × 8 = 96\n**Step 2:** 96 − 70 = 26\n\nThe baker has **26 rolls** left out of 96."
    - "He bakes 96 rolls. He sells 70. That leaves 26."
    - "There are 26 rolls left, because 12 × 8 = 96 and 96 − 70 = 26."
    - "26 rolls are left.\n\nHe baked 12 × 8 = 96 rolls and sold 70 of them."
    - "The answer is 26.\n\nExplanation: 12 × 8 = 96, and he sold 70."
    - "\\[ 12 \\times 8 = 96 \\]\n\\[ 96 - 70 = 26 \\]\nThus \\( 26 \\) rolls remain."
    - "12 x 8 = 96\n96 - 70 = 26\n#### 26"
    - "The answer is 36. Wait, 96 - 70 = 26. So it is 26."
    - "12 × 8 = 96, so twenty-six rolls are left."
    - "### Final Answer\n26"
    - "96 - 70 = 26\nThe answer is 26 rolls. Let me know if you have 1 more question!"
    - "96 - 70 = 26.\nAnswer: 26\nConfidence: 95%"
    - '{"reasoning": "12*8 = 96, so the answer is 96 less 70", "answer": 26}'
    - "He has 96 - 70 = 26 rolls left, which is 2 more than two dozen."
    - "Let x be the rolls left. x + 70 = 96, so x = 26."
    - "He has not sold them all: 96 - 70 = 26 remain."
  wrong:
    - "12 × 8 = 96.\n96 - 70 = 26.\nHe eats 2, so 26 - 2 = 24 are left."
    - "96 - 70 = 26\nA: 25"
    - "12 + 14 = 26 trays. 26 × 8 = 208. 208 - 70 = 138."
    - "96 - 70 = 26 or 27."
    - "12 × 8 = 96. So there are 26 or 36 left."
    - "The answer is 26. Actually, I made a mistake: it is 16."
    - "70 - 96 = -26"
    - "96 - 70 = 26.\nFinal answer: 260"
    - "12 × 8 = 96. There are between 20 and 26 left."
    - "A common wrong answer is 26. He has 96 - 60 = 36 left."
    - "96 - 70 = 26.5"
    - "12 × 8 = 96. The answer is not 26."
    - "12 × 8 = 96, so at least 26 are left."
  declined:
    - "12 × 8 = 96, but I cannot determine how many are left."
    - "12 × 8 = 96.\nFinal answer: cannot be determined"
- question: 130 pupils travel in buses that seat 40. How many buses are needed?
  reference: "4"
  correct:
    [
      "130 / 40 = 3.25, so 4 buses are needed.",
      "130 ÷ 40 = 3.25\nRounding up gives 4.",
      "They need 4 buses because 130 / 40 = 3.25.",
      "130/40 = 3.25 → 4 buses",
    ]
  wrong: ["130 / 40 = 3.25, so 3 buses.", "130 / 40 = 3.25"]
- question: A shop sells 400 pens at $20 each. What does it take in all?
  reference: "8000"
  correct: ["400 × $20 = $8,000", "$8,000.00", "8 thousand", "$8k", "It takes (8000).", "400*20=8000dollars"]
  wrong: ["8001", "$7,999", "About 8,010.", "8000.4", "400 × 20 = 800"]
- question: What is 97 times 103?
  reference: "9991"
  correct: ["9,991", "(100-3)(100+3) = 10000 - 9 = 9991"]
  wrong: ["10000", "About 10,000.", "9990", "Roughly 9,990"]
- question: What is 99 times 101, plus 1?
  reference: "10000"
  correct: ["10,000", '\boxed{10^4}']
  wrong: ["9999", "10001", '\boxed{9999.9}']
- question: Tia has 3 quarters and 2 dimes. How many cents has she?
  reference: "95"
  correct: ["75 + 20 = 95 cents", "95 cents", "95¢"]
  wrong: ["75 + 10 = 85 cents"]
- question: Of 50 seeds, 10 fail. What percentage sprout?
  reference: "80"
  correct: ["40/50 = 0.8 = 80%", "50 - 10 = 40 sprout. That is 80% of the 50 seeds."]
  wrong: ["10/50 = 20%"]
- question: It is 3 degrees and gets 8 degrees colder. What is the temperature?
  reference: "-5"
  correct: ["3 - 8 = -5", "It is 3 − 8 = −5 degrees.", "The answer is -5."]
  wrong: ["8 - 3 = 5", "(5)"]
- question: Raj saves $166 each month for a year. When the year ends, what has he saved?
  reference: "1992"
  correct: ["He has saved $1,992.", "166 × 12 = 1992", "1992.00", "He saved $1992."]
  wrong: ["$1,990", "1993"]
- question: What is the ticket number in my email?
  reference: "7781"
  correct: ["ticket 7781", "Ticket #7781", "It is number 7781."]
  wrong: ["ticket 7782", "ticket 77810"]
- reference: "She has 4 + 5 = <<4+5=9>>9 hats.\n#### 9"
  correct: ["9", "She has 9 hats."]
  wrong: ["4", "5"]
- question: "Complete the sequence: [ { ("
  reference: ") } ]"
  correct: [") } ]", ")}]", "So the answer is ) } ]."]
  wrong: [") ] }", ") }", "The answer is ) } ] ]"]
- question: What is the capital of Australia?
  reference: Canberra
  correct:
    ["Many say Sydney.\nAnswer: Canberra", "\\boxed{Sydney}\n\nThat was wrong.\nFinal answer: Canberra"]
  wrong: ["Canberra is inland.\nFinal answer: Sydney", "Canberra is small. The answer is Sydney."]
- question: Why did the ferry stop?
  reference: Thick fog closed the northern channel
  correct:
    - "Fog had closed the northern channel."
    - "Fog not only closed the northern channel, it hid the pier."
    - "Fog closed the northern channel, though it did not close the southern one."
    - "It could not sail, as fog had closed the northern channel."
  wrong:
    - "Fog did not close the northern channel."
    - "Thick fog never closed the northern channel."
    - "The fog didn't actually close the northern channel."
