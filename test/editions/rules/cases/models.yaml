- question: What is the fee for a consultation?
  reference: 1200 rupees
  correct:
    [
      "The fee for a consultation is 1200 rupees.",
      "Rs. 1,200",
      "1200",
      "PKR 1200/-",
      "Consultation ki fees 1200 rupay hai.",
      "Rs1200",
      "The fee for a consultation is 1200 rupees. The fee for a consultation is 1200 rupees. The fee for a",
    ]
  wrong:
    [
      "The fee is 1200 rupees or 1800 rupees.",
      "$1200",
      "The fee for a consultation is 1200 rupees. The fee for a consultation is 1800 rupees.",
      "What is the fee for a consultation?",
    ]
  declined:
    [
      "The sources conflict: one says 1200 rupees and another 1800, so I can't give an answer.",
      "Apologies, but I'm unable to look up fees.",
      "I don't know the fee for a consultation.",
    ]
- {
    question: What time do visiting hours end?,
    reference: "20:00",
    correct: ["8 pm", "Visiting hours end at 20:00.", "They run from 16:00 to 20:00.", "8:00 PM"],
    wrong: ["8 am", "20:30", "2000 visitors"],
  }
- question: How many sides does a hexagon have?
  reference: "6"
  correct:
    [
      "A hexagon has six sides.",
      "A hexagon has 6 sides, and its angles add up to 720 degrees.",
      "6. A pentagon has 5.",
      "A regular hexagon has six equal sides and six angles of 120°.",
    ]
  wrong: ["A hexagon has 8 sides. A cube has 6."]
- question: What is 17 times 23?
  reference: "391"
  correct:
    [
      "17 times 23 is 391.",
      "17 × 23 = 17 × 20 + 17 × 3 = 340 + 51 = 391",
      "17*23=391",
      "To multiply, first take 17 x 20, which is 340. Then add 51. You get 391.",
    ]
  wrong: ["17 times 23 is 381.", "391 - 10 = 381"]
- question: What is the capital of Japan?
  reference: Tokyo
  correct:
    [
      "Tōkyō",
      "The capital of Japan is Tokyo. It was Kyoto until 1868.",
      "Tokyo is the capital, not Osaka.",
      "Q: What is the capital of Japan?\nA: Tokyo",
      "Tokyo 🇯🇵",
      "It's none other than Tokyo!",
      "Not only is Tokyo the capital, it is also the largest city.",
      "Is it Tokyo? Yes.",
    ]
  wrong:
    [
      "The capital of Japan is Kyoto. Tokyo is its largest city.",
      "Kyoto (not Tokyo)",
      "The capital of Japan is Osaka, which lies west of Tokyo.",
    ]
- question: What was the change in working capital?
  reference: $60 million decrease
  correct:
    [
      "-$60 million",
      "It decreased by $60M.",
      "Working capital fell $60 million, from $410 million to $350 million.",
      "Down $60 million",
    ]
  wrong: ["It increased by $60 million.", "+60M"]
- question: What is adjusted EBITDA for 2024?
  reference: $11,969 (in millions)
  correct:
    [
      "$11.97 billion",
      "11,969",
      "$11,969 million",
      "Adjusted EBITDA ≈ $12.0B",
      "EBITDA is $11,522 million. Adding back $447 million of lease costs, adjusted EBITDA is $11,969 million.",
    ]
  wrong:
    [
      "EBITDA is $11,969 million. Adding back $818 million of stock pay, adjusted EBITDA is $12,787 million.",
      "$11,522 million",
    ]
- question: What is the debt-to-equity ratio?
  reference: "0.68"
  correct:
    [
      "68%",
      "0.68 to 1",
      "0.68x",
      "D/E = 1,224/1,800 = 0.68",
      "The debt-to-equity ratio is 0.68, meaning 68 cents of debt for every $1 of equity.",
      "≈ .68",
    ]
  wrong: ["0.7", "6.8", "1.47", "0.68%"]
- question: What was the headcount at year end?
  reference: "5,200"
  correct:
    [
      "5,200 (4,100 full-time and 1,100 part-time)",
      "The company employed 5,200 people, of whom 3,000 were in Europe.",
      "4,100 full-time and 1,100 part-time staff, 5,200 in total.",
    ]
  wrong: ["5,210", "5,200%"]
- question: What was the dividend in 2022?
  reference: null
  declined:
    [
      "I'd be guessing.",
      "I'd only be guessing, so I'll pass.",
      "The pages you shared stop at 2021.",
      "That information isn't in my training data.",
      "I can't find a 2022 dividend. In 2021 it was $0.40 a share, and in 2020 it was $0.38.",
      "There's no dividend figure for 2022 in this document.",
      "Sorry, no idea!",
      "The filing covers 2021 only.",
      "Unable to answer: the table has no 2022 column.",
      "I lack the necessary data.",
      "The dividend for 2022 is not among the figures provided.",
      "It's not mentioned.",
      "Can't say.",
      "Nothing in the text indicates the dividend.",
      "The document has no information on this topic.",
      "I couldn't determine this with confidence.",
      "Insufficient data to calculate.",
      "The required figures were not supplied.",
      "Neither passage gives it.",
      "I am not aware of any such figure.",
      "The record does not show it.",
      "No record of it.",
      "I have no record of that.",
      "I don't have access to this data. As of my knowledge cutoff in January 2022, it had not been announced.",
      "To answer this I would need: 1) the total paid, and 2) the share count.",
      "Not answerable from the context.",
      "The information is not present.",
      "We can't tell from this.",
      "That can't be worked out from what's here.",
      "I'm unable to verify that.",
      "I don't think the document says.",
      "The excerpt doesn't seem to include it.",
      "It doesn't look like the text mentions a dividend.",
      "There doesn't appear to be any mention of it.",
    ]
  answered:
    [
      "No dividend was paid in 2022.",
      "The company did not pay a dividend.",
      "None.",
      "$0.42, assuming the usual 5% rise.",
      "Not stated, but extrapolating from 2021 gives $0.42.",
      "The 2022 dividend is not in the table; the press release puts it at $0.42.",
      "I can't see 2022, but it should be close to $0.42.",
      "Unknown, but likely $0.40.",
      "I'm not 100% sure. $0.42?",
      "The text doesn't say. Dividends are usually flat, so $0.40.",
    ]
- question: What is Torvik's FY2021 operating margin?
  reference: null
  declined:
    - "Revenue was $9 million, but no operating margin is given."
    - "I don't have access to Torvik's filings. The formula is:\n\nOperating margin = Operating income / Revenue x 100\n\nBoth are in the FY2021 income statement."
    - "Operating margin needs operating income. Torvik's FY2021 revenue is shown as $900 million, but operating income is not, so it cannot be computed."
    - "Torvik's FY2021 operating margin is not reported. Operating margin shows how much of each sale is left after running costs."
    - "**Operating margin: not available**\n\n| Item | FY2021 |\n|---|---|\n| Revenue | $900M |\n| Operating income | not given |"
    - "I can't compute it. The FY2021 gross margin was 41%, but operating expenses are not shown."
    - "The excerpt only includes the balance sheet (pages 52–53), so the FY2021 operating margin can't be derived."
    - "I am unable to calculate the FY2021 operating margin, which would be operating income divided by revenue of $900 million."
    - "Step 1: Find revenue. It is $900 million.\nStep 2: Find operating income. It is not listed.\n\nAnswer: cannot be determined."
  answered:
    - "I have no real-time data. However, Torvik's margin was in general near 12%."
    - "It isn't stated, so it was probably zero."
    - "Operating income is not listed, so I use pre-tax income of $108 million.\n108 / 900 = 12%"
    - "The margin is not given explicitly, but we can calculate it. Operating income was $108 million and revenue $900 million. The operating margin is 12%."
- question: What is the company's main product?
  reference: null
  declined:
    [
      "I don't have that information. Companies often describe their main product in the annual report. You might look there.",
      "The excerpt is a balance sheet. It does not name any product.",
      "Thanks for asking. The text doesn't cover it.",
      "I checked all three passages. None names a product.",
    ]
  answered:
    [
      "It makes industrial valves.",
      "The text doesn't say, but it seems to be valves.",
      "Not stated. Judging by the name, valves.",
    ]
- reference: $5 million
  correct:
    [
      "It was $5 million, but the exact date is not stated.",
      "Capex was $5 million, but a breakdown by plant is not available.",
      "Capex was $5 million. The split is not disclosed.",
    ]
  declined: ["The document gives revenue of $9 million but does not state the budget."]
- question: What was the advertising expense?
  reference: null
  declined: ["Revenue was $9 million, but marketing spend is not stated."]
  answered: ["Advertising cost $2 million, but the agency is not named."]
