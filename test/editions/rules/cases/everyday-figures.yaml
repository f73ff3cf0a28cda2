- question: "What was Denholm Freight's FY2021 interest coverage ratio?"
  reference: "7.35"
  correct:
    [
      "7.348",
      "EBIT of $294 million over interest of $40 million gives coverage of 7.35x.",
      "Interest was covered about 7.4 times.",
    ]
  wrong: ["7.53", "Roughly 7."]
- question: "What was Marlin Quay's asset turnover in FY2020? Round to two decimals."
  reference: "0.83"
  correct:
    [
      "Asset turnover is revenue over average assets. With revenue of $4,150 million and average assets of $5,012 million, it comes to 0.828.",
    ]
  wrong: ["0.8", "The ratio was 0.84."]
- question: "How many aircraft were in Skerry Air's fleet at the end of 2022?"
  reference: "236"
  correct: ["The fleet numbered 236 aircraft, 41 of them leased.", "Two hundred and thirty-six."]
  wrong: ["It had 237 aircraft.", "About 240."]
- question: "In which year did Pinfold Bakeries go public?"
  reference: "2004"
  correct: ["Founded in 1961, Pinfold Bakeries listed its shares in 2004."]
  wrong: ["The IPO took place in 2005.", "It was founded in 2004 and went public in 2011."]
- question: "What was Ketter Labs' FY2022 cost of goods sold, in USD millions?"
  reference: "$5466.00"
  correct: ["The income statement calls this cost of sales. It came to $5,465.8 million in FY2022.", "5 466"]
  wrong: ["COGS was $5,646 million."]
- question: "What dividend per share did Ansel Power declare for 2021?"
  reference: "$0.48"
  correct:
    [
      "48 cents a share",
      "The board declared four quarterly dividends of $0.12, for a total of $0.48 per share.",
    ]
  wrong: ["$4.80 per share"]
- question: "What was Brayford Chemicals' long-term debt at the end of FY2023?"
  reference: "$2.75 billion"
  correct:
    [
      "$2,750 million",
      "Long-term debt stood at $2.75B.",
      "USD 2,750,000,000",
      "$2,750mm",
      "It owed 2.75 billion dollars on a long-term basis.",
    ]
  wrong: ["$275 million", "$2.75 trillion"]
- question: "What was Ludlow Paints' FY2020 inventory? Give the answer in USD thousands."
  reference: "48200"
  correct:
    [
      "Inventory was $48.2 million.",
      "Raw materials were $20,100 thousand and finished goods $28,100 thousand, which sum to $48,200 thousand.",
      "48,200",
    ]
  wrong: ["Inventory was $48,200 million."]
- question: "In USD billions, what was Oxbow Retail's FY2019 revenue?"
  reference: "$12,400 million"
  correct: ["12.4", "Net sales were $12.4 bn."]
  wrong: ["124"]
- question: "How much did Tern Studios raise in its seed round?"
  reference: "$1,250,000"
  correct: ["$1.25M", "It raised 1.25 million dollars from three investors.", "$1,250k"]
  wrong: ["$125K"]
- question: "What were Hask Mining's FY2022 share repurchases (in $ millions)?"
  reference: "930"
  correct:
    [
      "The company bought back $0.93 billion of stock.",
      "The cash flow statement shows repurchases of common stock of $930 million under financing activities.",
    ]
  wrong: ["The company bought back $930 thousand of stock."]
- question: "What is the population of the province?"
  reference: "3.2 million"
  correct: ["About 3,200,000 people live there."]
  wrong: ["320,000"]
- question: "What was Ferrant Tools' return on equity in FY2022?"
  reference: "14.2%"
  correct:
    [
      "0.142",
      "Net income of $71 million divided by equity of $500 million is 0.142, or 14.2%.",
      "ROE came in at 14.2 per cent.",
      "14.2",
    ]
  wrong: ["1.42%", "0.142%"]
- question: "What was Calder Utilities' dividend payout ratio in 2021?"
  reference: "0.62"
  correct:
    [
      "It paid out 62% of earnings.",
      "Dividends were $310 million and net income was $500 million, so the payout ratio was 62 percent.",
    ]
  wrong: ["It paid out 6.2% of earnings."]
- question: "By how much did the central bank raise its policy rate in June?"
  reference: "75 basis points"
  correct:
    [
      "By 0.75 percentage points.",
      "It lifted the rate from 1.00% to 1.75%, a rise of 75 bps.",
      "Three quarters of a percentage point.",
      "0.75 pp",
    ]
  wrong: ["By 7.5 percentage points."]
- question: "By how much did Ormsby Foods' operating margin fall in FY2023?"
  reference: "2.4 percentage points"
  correct: ["It fell by 240 basis points.", "The margin slipped from 12.1% to 9.7%, a drop of 2.4 points."]
  wrong: ["It fell by 24 basis points."]
- question: "How many warehouses does Gant Supply run?"
  reference: "12"
  wrong: ["1,200%", "12%"]
- question: "What share of Nyland's sales came from exports?"
  reference: "38%"
  correct: ["Exports accounted for 0.38 of sales.", "Domestic sales made up 62%, leaving 38% for exports."]
  wrong: ["Domestic sales made up 38%, leaving 62% for exports."]
- question: "What was Averill Motors' FY2020 operating income, in USD millions?"
  reference: "-412"
  correct:
    [
      "(412)",
      "Averill posted an operating loss of $412 million.",
      "-$412 million",
      "$-412M",
      "Negative $412 million.",
      "The company lost $412 million at the operating level.",
      "–412",
    ]
  wrong: ["Operating income was $412 million."]
- question: "What was the change in Dray Hotels' occupancy revenue from 2019 to 2020?"
  reference: "-18.5%"
  correct:
    [
      "It fell 18.5%.",
      "Revenue was down 18.5% year over year.",
      "(18.5)%",
      "An 18.5% decline.",
      "Revenue dropped from $200 million to $163 million, so it shrank by 18.5%.",
    ]
  wrong: ["It grew 18.5%."]
- question: "What was Colby Marine's net cash from investing activities in FY2022?"
  reference: "-$96.4 million"
  correct: ["Net cash used in investing activities was $96.4 million.", "An outflow of $96.4 million."]
  wrong: ["Investing activities provided $96.4 million."]
- question: "What was Rudd Optics' FY2021 net income?"
  reference: "$57 million"
  wrong: ["A net loss of $57 million.", "−$57 million"]
  correct: ["After a loss of $12 million in FY2020, Rudd earned $57 million in FY2021."]
- question: "What was Pell Bio's FY2022 diluted EPS?"
  reference: "($1.32)"
  correct: ["-1.32", "A loss of $1.32 per share."]
  wrong: ["$1.32"]
- question: "How large was the fine imposed on Sable Telecom?"
  reference: "£14.6 million"
  correct:
    [
      "GBP 14.6m",
      "The regulator fined it 14.6 million pounds.",
      "14.6 million",
      "14.6 million pounds sterling",
    ]
  wrong: ["$14.6 million", "The fine, announced in March, came to 14.6 million euros."]
- question: "What was Kitano Precision's FY2022 operating profit?"
  reference: "¥8.3 billion"
  correct: ["JPY 8,300 million", "8.3 billion yen"]
  wrong: ["8.3 billion won", "US$8.3 billion"]
- question: "What did Maple Ridge pay for the mill?"
  reference: "CAD 52 million"
  correct: ["C$52 million", "It paid 52 million Canadian dollars."]
  wrong: ["52 million Australian dollars", "USD 52 million"]
- question: "What is the annual licence fee?"
  reference: "CHF 9,400"
  correct: ["9,400 Swiss francs a year"]
  wrong: ["The fee schedule is in Annex B. The annual fee is 9,400 Swedish kronor.", "₹9,400"]
- question: "What was Dace Ltd's FY2022 cash flow from financing?"
  reference: "-$58 million"
  correct:
    [
      "Financing activities used $58 million of cash.",
      "Cash used in financing activities totalled $58 million.",
      "Minus $58 million.",
    ]
  wrong: ["Cash provided by financing activities was $58 million."]
- question: "What was the change in headcount in 2021?"
  reference: "-140"
  correct: ["Headcount was cut by 140."]
  wrong: ["It added 140 people."]
- question: "What was the town's budget balance?"
  reference: "-€3.1 million"
  correct: ["A deficit of €3.1 million.", "It was €3.1 million in the red.", "A shortfall of €3.1 million."]
  wrong: ["A surplus of €3.1 million."]
- question: "What was the contract worth?"
  reference: "$64 million"
  wrong:
    [
      "64 million yuan",
      "64 million Mexican pesos",
      "64 million rand",
      "64 million Brazilian reais",
      "64 million zloty",
      "NOK 64 million",
      "64 million dirhams",
      "64 million Korean won",
      "64 million baht",
    ]
  correct: ["64 million US dollars"]
- question: "By how much did the yield rise?"
  reference: "50 bps"
  correct: ["Half a percentage point.", "By half a point."]
- question: "By how much was the rate cut?"
  reference: "0.25 percentage points"
  correct: ["A quarter of a percentage point.", "By a quarter point.", "25bp"]
- question: "How much cash was used in investing activities in FY2022?"
  reference: "$96 million"
  correct: ["Net cash used in investing activities was $96 million."]
- question: "What was the investing cash outflow in FY2022?"
  reference: "$96 million"
  correct: ["Net cash used in investing activities was $96 million."]
- question: "How many fewer stores did it have in 2021?"
  reference: "14"
  correct: ["14 fewer stores."]
- question: "By how many did the store count differ from 2020?"
  reference: "14"
  correct: ["There were 14 fewer."]
- question: "What was Irwell's FY2021 return on equity?"
  reference: "-4.7%"
  correct:
    ["ROE was negative, at 4.7%.", "A net loss of $47 million on equity of $1,000 million gives -4.7%."]
  wrong: ["ROE was a positive 4.7%."]
- question: "What was Yarrow Tech's FY2023 goodwill?"
  reference: "$148 million"
  wrong:
    [
      "Goodwill was not $148 million.",
      "It's $184 million, not $148 million.",
      "The $148 million figure is incorrect; goodwill was $131 million.",
      "Goodwill did not reach $148 million.",
      "Some sources say $148 million, but that is wrong. The balance sheet shows $155 million.",
    ]
  correct:
    [
      "It's $148 million, not $184 million.",
      "Contrary to the $160 million reported in the press, goodwill was $148 million.",
      "Goodwill was $148 million and was not impaired.",
    ]
- question: "What was the FY2020 tax rate?"
  reference: "23%"
  wrong:
    [
      "21% or 23%.",
      "Two readings are possible: 23% and 26%.",
      "It's 23%, or alternatively 25%.",
      "My guesses are 19%, 23% and 27%.",
      "The rate may be 23%, though 28% is equally plausible.",
      "It was in the 20-25% range.",
    ]
  correct: ["23%, or 0.23 as a decimal."]
- question: "How many vessels does Brae Shipping own?"
  reference: "31"
  wrong: ["It doesn't own 31 vessels; it owns 27.", "It does not have 31 vessels.", "No, not 31."]
  correct: ["It owns 31, not 27."]
- question: "What was Pym's FY2021 revenue?"
  reference: "$520 million"
  wrong:
    [
      "Revenue never hit $520 million.",
      "Revenue didn't come to $520 million. It was $480 million.",
      "Pym did not report revenue of $520 million.",
    ]
  correct:
    [
      "Revenue wasn't $500 million as first estimated, but $520 million.",
      "Revenue did not change from $520 million.",
    ]
- question: "What was Tennant's FY2021 net debt?"
  reference: "$730 million"
  wrong:
    [
      "Net debt was never $730 million.",
      "It would be wrong to say $730 million; the correct amount is $690 million.",
      "$730 million is not the right number.",
    ]
  correct:
    [
      "Net debt did not fall. It stayed at $730 million.",
      "People often quote $700 million, which is wrong; it was $730 million.",
      "Whether or not reported net debt includes leases, it was $730 million.",
    ]
