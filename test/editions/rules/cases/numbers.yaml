- question: What is the total?
  reference: "25"
  correct:
    [
      "25",
      "25.0",
      "Twenty-five",
      "The total is 25.",
      "Total: **25**",
      "12 + 13 = 25",
      "It comes to twenty five in all.",
      "25 (12 + 13)",
    ]
  wrong: ["The total is 925", "250", "2.5", "-25", "25,000", "0.25", "25.9", "2025", "A25", "25 million"]
- question: What is the ratio?
  reference: "4.75"
  correct: ["4.75", "4,75", "4.750", "4.7512", "4.75x", "4.75:1", "≈4.75", "4 3/4", "19/4"]
  wrong: ["475", "4.8", "5", "47.5", "14.75", "4.76", "4.74"]
- {
    reference: "8",
    correct: ["8.0", "eight", "8.", "The answer is 8", "#### 8", "08"],
    wrong: ["80", "18", "8.5", "-8", "0.8"],
  }
- question: What was Norvale Freight's revenue in fiscal 2023?
  reference: $12.48 billion
  correct:
    [
      "$12.5 billion",
      "12.48bn",
      "USD 12,480 million",
      "$12,480,000,000",
      "$12.48B",
      "US$12.48 billion",
      "12,483 million dollars",
      "$12,480M",
      "1.248e10",
      "$12.48 Bn.",
      "approximately $12.5B",
      "$ 12,480 mn",
      "$12,480 (in millions)",
      "12.48 billion USD",
      "1.248 × 10^10 dollars",
    ]
  wrong:
    [
      "$12 billion",
      "$12.48 million",
      "$12.4 billion",
      "€12.48 billion",
      "$1.248 billion",
      "$12.48 trillion",
      "-$12.48 billion",
      "12.48%",
      "CHF 12.48 billion",
      "¥12.48 billion",
    ]
- question: What was the company's interest expense (in $ thousands)?
  reference: "7,412"
  correct:
    [
      "7412",
      "$7,412 thousand",
      "$7.412 million",
      "$7,412,000",
      "$7.4 million",
      "7,412K",
      "Interest expense: $(7,412)",
    ]
  wrong: ["$7,412 million", "7,421", "$7.412 thousand", "741.2"]
- question: How many employees did Harbin Tools have at the end of 2022?
  reference: "12,400"
  correct:
    [
      "12400",
      "12.4 thousand",
      "12.4k employees",
      "About 12,400 people.",
      "twelve thousand four hundred",
      "12 400",
      "As of December 31, 2022, Harbin Tools employed 12,400 people in 14 countries.",
    ]
  wrong: ["12,401", "12,000", "124", "1,240", "12,390 employees"]
- question: In what year did the bridge open?
  reference: "1932"
  correct:
    [
      "1932",
      "In 1932.",
      "It opened on 19 March 1932.",
      "Construction began in 1923 and the bridge opened in 1932.",
      "The bridge (built 1923–1931) opened to traffic in 1932.",
      "nineteen thirty-two",
    ]
  wrong:
    [
      "1933",
      "1930",
      "The 1930s",
      "19320",
      "1931 or 1932",
      "It was designed in 1932 but did not open until 1936.",
      "Not 1932, but 1934.",
    ]
- question: What is the postal code of the head office?
  reference: "02139"
  correct: ["02139", "The ZIP code is 02139.", "Cambridge, MA 02139"]
  wrong: ["2139", "02138", "021390"]
- question: Which version of the firmware fixed the fault?
  reference: "1.10"
  correct: ["1.10", "Version 1.10 fixed it.", "v1.10"]
  wrong: ["1.1", "1.100", "1.10.2", "11.10"]
- question: What was the gross margin in 2023?
  reference: 38.6%
  correct:
    [
      "38.6 %",
      "38.6 percent",
      "0.386",
      "38.6",
      "38.62%",
      "38,6 %",
      "3,860 basis points",
      "38.6 per cent",
      "Gross margin was 38.6%, up 120 basis points from 37.4% in 2022.",
      "Gross margin fell from 41.0% in 2022 to 38.6% in 2023.",
      "It rose by 1.2 points to 38.6%.",
    ]
  wrong:
    [
      "3.86%",
      "386%",
      "0.386%",
      "38%",
      "40%",
      "$38.6 million",
      "-38.6%",
      "Gross margin fell from 38.6% to 35.1%.",
      "38.6 basis points",
    ]
- question: By how many basis points did the bank raise its policy rate?
  reference: "75"
  correct:
    [
      "75 bps",
      "0.75 percentage points",
      "75 basis points",
      "By 0.75%.",
      "It raised the rate by 75bp, to 4.25%.",
      "The bank raised its rate from 3.50% to 4.25%, an increase of 75 basis points.",
    ]
  wrong: ["75%", "7.5 bps", "50 basis points"]
- question: What was operating income in FY2021?
  reference: -$45.2 million
  correct:
    [
      "($45.2 million)",
      "$(45.2) million",
      "−$45.2M",
      "An operating loss of $45.2 million",
      "negative $45.2 million",
      "$-45.2 million",
      "-45.2 million dollars",
      "The company lost $45.2 million.",
      "a $45.2 million loss",
      "minus 45.2 million",
      "–$45.2 million",
      "Operating loss: $45.2 million",
      "The operating loss for FY2021 was $45.2 million.",
      "It posted a loss from operations of $45.2 million.",
      "(45.2) million",
    ]
  wrong: ["$45.2 million", "A profit of $45.2 million", "+$45.2M", "- $45.2 billion"]
- question: What was net income in 2020?
  reference: $310 million
  correct:
    [
      "Net income ($310 million) was up on the year.",
      "Net income fell to $310 million.",
      "Net income - $310 million",
      "- $310 million",
      "Net income declined 12% to $310 million.",
      "Despite an impairment loss of $40 million, net income was $310 million.",
    ]
  wrong:
    [
      "A net loss of $310 million",
      "-$310 million",
      "$(310) million",
      "Net income fell by $310 million to $95 million.",
    ]
- question: By how much did sales fall in 2020?
  reference: 14%
  correct:
    ["14%", "-14%", "Sales fell 14%.", "They dropped by 14 percent, from $500 million to $430 million."]
  wrong: ["Sales rose 14%.", "41%"]
- question: What was the purchase price?
  reference: £3.2 million
  correct:
    [
      "GBP 3.2m",
      "3.2 million pounds",
      "£3,200,000",
      "3.2 million",
      "£3.2m (about $4.1 million)",
      "£3.2 million, or roughly €3.7 million",
    ]
  wrong: ["$3.2 million", "3.2 million euros", "€3.2m", "3.2 million yen", "Rs 3.2 million"]
- question: What did the plant cost?
  reference: Rs 4.5 crore
  correct: ["₹4.5 crore", "45 million rupees", "Rs. 450 lakh", "Rs 4,50,00,000"]
  wrong: ["Rs 4.5 lakh", "$45 million"]
- question: What were diluted earnings per share?
  reference: $0.42
  correct:
    [
      "42 cents",
      "$0.42 per diluted share",
      "0.42",
      "Basic EPS was $0.44 and diluted EPS was $0.42.",
      "Diluted EPS was $0.42 (basic: $0.44).",
    ]
  wrong: ["$42", "$0.24", "Basic EPS was $0.42 and diluted EPS was $0.40.", "$(0.42)"]
- question: How long is the tunnel?
  reference: 57.1 km
  correct: ["57.1 kilometres", "57,100 m", "57.1", "It is 57.09 km (35.5 mi) long.", "35.5 miles", "57.1km"]
  wrong: ["57.1 miles", "57.1 m", "571 km", "57.1 kg"]
- question: What is the probability of drawing a red ball?
  reference: 3/8
  correct: ["0.375", "37.5%", "3/8", '$\frac{3}{8}$', "6/16", "The probability is 3 / 8."]
  wrong: ["3/7", "8/3", "0.4", "3"]
- question: How many goals did they concede in the group stage?
  reference: "0"
  correct: ["None.", "Zero", "0", "They conceded no goals.", "They did not concede any in their 3 matches."]
  wrong: ["10", "One", "They conceded 2."]
  declined: ["There is no information about the group stage."]
- question: How many times has she won the title?
  reference: "1"
  correct: ["Once.", "She has won it once, in 2010.", "One time", "Just one."]
  wrong: ["Twice.", "11", "She was once a finalist, and has won it three times."]
- question: At what temperature does it freeze?
  reference: -39 °C
  correct:
    ["-39°C", "−38.83 °C", "minus 39 degrees Celsius", "About -39 °C (-38 °F).", "39 degrees below zero"]
  wrong: ["39 °C", "-39 °F"]
- question: Wie hoch war der Umsatz 2022?
  reference: 1.250.000 €
  correct:
    [
      "1,25 Millionen Euro",
      "Der Umsatz betrug 1,25 Mio. €.",
      "EUR 1,250,000",
      "Der Umsatz stieg von 1,1 Mio. Euro auf 1,25 Mio. Euro.",
    ]
  wrong: ["1,25 Milliarden Euro", "Der Umsatz betrug 125.000 €.", "Ein Verlust von 1,25 Millionen Euro"]
- question: ¿Cuál fue el beneficio neto en 2021?
  reference: 3,4 millones de euros
  correct: ["El beneficio neto fue de 3,4 millones de euros.", "€3.4 million", "3.400.000 €"]
  wrong: ["Una pérdida de 3,4 millones de euros.", "3,4 millones de dólares", "34 millones"]
- question: Quel est le chiffre d'affaires de 2023 ?
  reference: 2,1 milliards d'euros
  correct: ["Il s'élève à 2,1 milliards d'euros.", "2 100 millions d'euros", "2,1 Md€", "2 100 M€"]
  wrong: ["2,1 millions d'euros", "Entre 2,1 et 2,5 milliards d'euros."]
- question: What is the country's rank by population?
  reference: "5"
  correct:
    [
      "5th",
      "It ranks fifth.",
      "It is the 5th most populous country, with about 240 million people.",
      "No. 5",
      "#5",
    ]
  wrong: ["15th", "It ranks sixth."]
