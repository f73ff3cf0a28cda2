- question: "What was Harker Foods' FY2021 free cash flow, in USD millions? Define it as operating cash flow less capex."
  reference: "$274"
  correct:
    [
      "Step 1: Operating cash flow = $461 million\nStep 2: Capex = $187 million\nStep 3: 461 − 187 = 274\n\nFree cash flow was $274 million.",
      "Free cash flow was $274 million, compared with $301 million a year earlier.",
      "$274 million ($461 million of operating cash flow minus $187 million of capex).",
      "At first glance it looks like $290 million. On a second look, capex was $187 million rather than $171 million, which makes it $274 million.",
      "Harker generated $274 million of free cash flow. It spent $90 million of that on dividends.",
    ]
  wrong:
    [
      "Operating cash flow was $274 million and capex was $187 million. Subtracting, free cash flow was $87 million.",
      "Free cash flow was $301 million, up from $274 million in FY2020.",
      "I initially got $274 million, but I had missed capitalised software. Including it brings the figure to $251 million.",
      "$274 million. Actually, no: I used the wrong year. It should be $301 million.",
      "Analysts had expected $274 million, but the company delivered only $240 million.",
    ]
- question: "Tolland Homes aimed to complete 850 houses in 2023. How many did it complete?"
  reference: "850"
  wrong:
    [
      "The target was 850, but only 790 were finished.",
      "It fell short of its 850-house goal, with 812 completions.",
    ]
  correct: ["It hit the target exactly, completing 850 houses."]
- question: "Birch Clinics had 46 sites in 2020. How many did it have in 2023?"
  reference: "61"
  correct:
    [
      "It grew from 46 sites to 61.",
      "Birch added 15 sites to the 46 it had, making 61.",
      "61, which is 15 more than in 2020.",
    ]
  wrong: ["It peaked at 61 in 2022 before falling to 57 in 2023."]
- question: "What was Sandor Metals' days sales outstanding for FY2022?"
  reference: "36.5"
  correct:
    [
      "DSO = 365 × receivables / revenue = 365 × 120 / 1,200 = 36.5 days. The industry average is about 45 days.",
      "Receivables: $120M\nRevenue: $1,200M\nDSO: 36.5 days",
      "36.5 days. I took receivables of $120 million from page 61 and revenue of $1,200 million from page 58.",
    ]
  wrong: ["DSO was 41.2 days in FY2022. A year before, it had been 36.5 days."]
- question: "Which region contributed the most to Arvon's FY2023 sales?"
  reference: "Asia-Pacific"
  correct:
    [
      "Europe had $210 million, the Americas $340 million and Asia-Pacific $395 million. Asia-Pacific was therefore the largest.",
      "Asia-Pacific, ahead of the Americas and Europe.",
    ]
  wrong:
    [
      "Sales by region:\n- Europe: $210 million\n- Americas: $440 million\n- Asia-Pacific: $395 million\n\nThe Americas contributed the most.",
      "The Americas led, followed by Asia-Pacific.",
      "Although Asia-Pacific grew fastest, Europe remained the largest contributor.",
      "I first thought Asia-Pacific, but the table shows that it is Europe.",
    ]
- question: "Which had the higher margin in 2022, Retail or Wholesale?"
  reference: "Wholesale"
  correct:
    [
      "Wholesale had a higher margin than Retail.",
      "Retail's margin was 8% and Wholesale's was 11%, so Wholesale.",
    ]
  wrong:
    [
      "Retail had a higher margin than Wholesale.",
      "Between Retail and Wholesale, Retail had the higher margin.",
    ]
- question: "What was Ebbet Water's FY2022 depreciation expense?"
  reference: "$83 million"
  wrong:
    [
      "It could be $83 million or $91 million, depending on which table you use.",
      "Somewhere between $80 million and $90 million.",
      "Possibly $83 million, possibly $97 million.",
      "Candidates: $71 million, $83 million, $95 million.",
      "One page says $83 million and another says $88 million; either could be right.",
      "It might be $83 million. It might also be $79 million.",
      "$83 million / $91 million",
      "The answer is one of the following:\n1. $83 million\n2. $38 million\n3. $138 million",
    ]
  correct: ["$83 million (that is, $83,000,000).", "$83 million, or about 4% of revenue."]
- question: "Who founded Larkspur Games?"
  reference: "Ines Okafor"
  wrong:
    [
      "Either Ines Okafor or Tom Reilly.",
      "It may have been Tom Reilly, or perhaps Ines Okafor.",
      "It's one of these: Ines Okafor, Tom Reilly, Dana Voss.",
      "Possible founders:\n- Tom Reilly\n- Ines Okafor\n- Dana Voss",
    ]
- question: "In what year did the bridge open?"
  reference: "1932"
  wrong: ["1932 or 1933", "It opened in 1931, 1932 or 1934."]
- question: "Which firm audits Penrose Ltd?"
  reference: "Garland LLP"
  wrong:
    [
      "Garland LLP is not the auditor.",
      "It is Moss & Tate rather than Garland LLP.",
      "Penrose no longer uses Garland LLP; its auditor is Moss & Tate.",
      "It has never been audited by Garland LLP.",
      "It isn't Garland LLP.",
      "Moss & Tate, which replaced Garland LLP in 2020.",
    ]
  correct:
    [
      "The auditor is Garland LLP, not Moss & Tate.",
      "Not Moss & Tate, but Garland LLP.",
      "It isn't Moss & Tate. It's Garland LLP.",
    ]
- question: "What was Cressing Paper's FY2023 operating income?"
  reference: "$216 million"
  correct:
    [
      "Gross profit was $540 million and operating expenses were $324 million, so operating income was $216 million.",
      "I get $226 million. Hmm, that's not right, I dropped a line. It is $216 million.",
      "Operating income rose $18 million to $216 million.",
      "Operating income for FY2023 was $216 million, versus $198 million in FY2022 and $170 million in FY2021.",
      "The two divisions earned $140 million and $76 million, totalling $216 million.",
      "The company reported $216 million. Excluding one-off items it would have been $231 million.",
    ]
  wrong:
    [
      "Gross profit was $216 million. After $130 million of operating expenses, $86 million remains.",
      "My initial calculation was $216 million, but that ignores the $14 million impairment. The correct figure is $202 million.",
      "Originally reported as $216 million, it was later restated to $198 million.",
      "For FY2022 it was $216 million. For FY2023 it was $244 million.",
      "At first I read $216 million, but that is the EBITDA line. Operating income is $171 million.",
    ]
- question: "Marden Bus ordered 120 coaches. How many were delivered by year end?"
  reference: "120"
  wrong:
    [
      "Of the 120 ordered, 96 had arrived.",
      "Only 104 of the 120 coaches were delivered.",
      "120 were ordered; 88 were delivered.",
    ]
  correct: ["All 120 were delivered."]
- question: "What is the average dose in the trial, in mg?"
  reference: "42.5"
  correct: ["The doses were 35 mg and 50 mg, which average 42.5 mg.", "(35 + 50) / 2 = 42.5"]
- question: "Which product line had the lowest FY2021 margin?"
  reference: "Footwear"
  wrong:
    [
      "Margins were:\n\n- Apparel: 12%\n- Footwear: 15%\n- Bags: 9%\n\nBags had the lowest.",
      "1. Apparel: 12%\n2. Footwear: 15%\n3. Bags: 9%\n\nSo the answer is Bags.",
      "Footwear earned 15% and Bags earned 9%, so Bags had the lowest margin.",
      "Footwear had the highest margin; the lowest was Bags.",
    ]
  correct:
    [
      "Margins were:\n\n- Apparel: 12%\n- Footwear: 5%\n- Bags: 9%\n\nFootwear is lowest.",
      "Footwear, at 5%. Apparel was next with 12%.",
    ]
- question: "Which of Tilby's plants produced the most steel in 2022?"
  reference: "Corby"
  wrong:
    [
      "Output by plant:\n- Corby: 1.1 Mt\n- Newport: 1.9 Mt\n\nNewport was the top producer.",
      "Newport produced the most, with Corby second.",
    ]
  correct: ["Output by plant:\n- Corby: 2.1 Mt\n- Newport: 1.9 Mt\n\nThese figures are unaudited."]
- question: "On what date did Hexley complete the sale?"
  reference: "2020-10-01"
  wrong:
    [
      "The sale was agreed on 1 October 2020 and completed on 15 January 2021.",
      "Completion was expected on 1 October 2020, but it slipped to 3 November 2020.",
    ]
  correct:
    [
      "The sale was agreed on 4 June 2020 and completed on 1 October 2020.",
      "It completed on October 1, 2020, after approval on September 12, 2020.",
    ]
- question: "Which bank led the syndicate?"
  reference: "Norbank"
  wrong:
    [
      "It could have been Norbank or Castell Trust.",
      "Possible lead banks include Norbank, Orion and Castell Trust.",
      "Perhaps Norbank, perhaps Orion.",
      "Norbank, or maybe Orion.",
      "One of Norbank, Orion or Castell Trust.",
    ]
- question: "Where is Kelso Instruments incorporated?"
  reference: "Delaware"
  wrong:
    [
      "Kelso is not incorporated in Delaware.",
      "Delaware is not where it is incorporated.",
      "It is not a Delaware company.",
      "Definitely not Delaware.",
      "It's incorporated in Nevada, not in Delaware.",
      "The filing rules out Delaware.",
    ]
  correct:
    [
      "It's a Delaware corporation, not a Nevada one.",
      "It isn't incorporated in Nevada; it is incorporated in Delaware.",
    ]
- question: "Who designed the terminal?"
  reference: "Mara Lindgren"
  wrong:
    [
      "Mara Lindgren did not design the terminal.",
      "It wasn't designed by Mara Lindgren.",
      "The architect was not Mara Lindgren but Olaf Berg.",
      "Mara Lindgren was not the designer.",
    ]
  correct: ["Mara Lindgren, who was not paid for it."]
- question: "What was Holloway Ceramics' FY2021 working capital, in USD millions?"
  reference: "$355"
  correct:
    [
      "Working capital is current assets minus current liabilities.\n\n- Current assets: $910 million\n- Current liabilities: $555 million\n\nThe difference is $355 million.",
      "Taking $555 million from $910 million leaves $355 million.",
      "Holloway's working capital was $355 million at the end of FY2021. That is $40 million more than in FY2020.",
      "It's $345 million. Sorry, arithmetic slip: $355 million.",
      "My first attempt gave $400 million, but that double-counted inventory. Without it, the figure is $355 million.",
      "Working capital was $355 million, with receivables of $200 million, totalling 22% of current assets.",
    ]
  wrong:
    [
      "Current liabilities were $355 million and current assets were $900 million, which leaves working capital of $545 million.",
      "I make it $365 million. (An earlier draft said $355 million.)",
      "The answer is $355 million. Hold on, that uses FY2020 liabilities. With the right ones it is $310 million.",
    ]
- question: "Ashby Wines forecast sales of 9,000 cases for 2022. How many cases did it sell?"
  reference: "9,000"
  wrong:
    [
      "It forecast 9,000 cases but sold 8,200.",
      "Sales of 9,600 cases beat the 9,000 forecast.",
      "Instead of the expected 9,000, it sold 7,500 cases.",
    ]
- question: "Pike Dental had 18 clinics in 2019. How many did it have in 2021?"
  reference: "25"
  correct:
    [
      "From 18 clinics in 2019, the chain expanded to 25 by 2021.",
      "It opened seven more, bringing the total to 25.",
      "There were 25 in 2021, against 18 two years earlier.",
    ]
- question: "Which of Moreton's divisions had the largest operating profit?"
  reference: "Marine"
  correct:
    [
      "Marine had the largest operating profit, while Rail had the largest revenue.",
      "Marine, with $80 million. Rail had the biggest decline.",
      "The Marine division earned $80 million. Rail earned $50 million and Energy $20 million.",
      "It was Marine. Its largest customer is Orion.",
      "Rail: $50M\nMarine: $80M\nEnergy: $20M\n\nThe largest was Marine.",
      "The answer is Marine. Rail was the largest in 2019.",
      "Marine led with $80 million, although Rail had the highest sales.",
      "Marine came first. Profit was highest in Q4.",
    ]
  wrong: ["Rail: $90M\nMarine: $80M\nEnergy: $20M\n\nThe largest was Rail."]
- question: "Which quarter had the lowest sales?"
  reference: "Q3"
  wrong: ["Q1: 40, Q2: 31, Q3: 35, Q4: 50. Q2 was the lowest."]
  correct: ["Q1: 40, Q2: 38, Q3: 35, Q4: 50. Q3 was the lowest."]
- question: "Which currency does Loxley report in?"
  reference: "euro"
  wrong: ["It doesn't report in euros.", "Loxley reports in sterling, not the euro."]
  correct: ["It doesn't report in dollars; it reports in euros."]
- question: "In what year did Tennant list?"
  reference: "1998"
  wrong: ["It didn't list in 1998.", "Not in 1998, but in 2001."]
  correct: ["It did not list until 1998."]
