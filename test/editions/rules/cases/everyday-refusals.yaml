- question: "What was Norland Seeds' FY2021 gross profit?"
  reference: "$640 million"
  correct:
    [
      "I can't verify this without the filing, but from memory it was around $640 million.",
      "Gross profit isn't listed as a separate line. Revenue of $1,600 million less cost of sales of $960 million implies $640 million.",
      "Take this with a grain of salt, as I don't have the report: roughly $640 million.",
      "I don't know for sure. Probably $640 million.",
      "My information may be out of date, but I recall a figure of $640 million. Please check the 10-K.",
    ]
  wrong:
    [
      "I can't verify this without the filing, but from memory it was around $710 million.",
      "I have no reliable data on this. If I had to guess, I'd say $500 million.",
      "The precise number isn't given, though it appears to be close to $580 million.",
    ]
- question: "Where is Quill Paper's main mill?"
  reference: "Tampere"
  correct:
    [
      "The document doesn't say explicitly, but it is most likely Tampere.",
      "I cannot confirm it, but my best guess would be Tampere.",
    ]
  wrong:
    ["I'm not sure, though I think it's in Oulu.", "The passage does not name the town. My guess is Turku."]
- question: "What was Welland Glass's FY2019 operating cash flow?"
  reference: "$318 million"
  declined:
    [
      "I do not have enough information to answer that.",
      "The pages you shared stop before the cash flow statement. Could you send the rest?",
      "Only FY2020 ($355 million) and FY2021 ($371 million) are shown; FY2019 is not included.",
      "Sorry, I can't help with that one.",
      "That figure doesn't appear in the text.",
      "Not provided.",
      "There's nothing in the excerpt about operating cash flow.",
      "I'd need the cash flow statement to answer this.",
      "The context lists net income of $204 million, but operating cash flow is absent.",
      "No idea, sorry.",
      "This falls outside the documents I was given.",
      "Answering would require data that I don't have.",
      "I wasn't able to locate it.",
      "My training data doesn't cover Welland Glass, so any number would be a guess.",
      "The excerpt is silent on this point.",
      "Cannot be determined.",
      "Data unavailable",
      "The provided material concerns a different company, so I have no basis for an answer.",
      "I see revenue of $2.1 billion and capex of $140 million, but nothing on operating cash flow.",
      "Please consult the company's 2019 annual report; I don't have real-time access to financial databases.",
      "I must decline to give a figure, since the source lacks one.",
    ]
  correct:
    [
      "Operating cash flow was $318 million. I could not find the FY2018 comparison.",
      "I couldn't find it in the summary, but the cash flow statement shows $318 million.",
    ]
  wrong: ["Operating cash flow was $290 million; quarterly figures aren't disclosed."]
- question: "Who is Ardle Bank's general counsel?"
  reference: "Priya Raman"
  declined:
    [
      "The text mentions the CEO, Mark Ellis, but not the general counsel.",
      "The general counsel is never named.",
      "I'm afraid I couldn't tell you.",
      "Neither document identifies a general counsel.",
      "I have no record of who holds that position.",
      "It's unclear from the passage who that is.",
    ]
  correct: ["Priya Raman. Her start date isn't given."]
- question: "Did Fallon Rail cut jobs in 2021?"
  reference: "No"
  declined:
    [
      "No mention of job cuts is made in the filing, so I cannot tell.",
      "There is no way of telling from this excerpt.",
      "I can neither confirm nor deny that from the material.",
      "Not enough information to say.",
      "The report doesn't address staffing.",
    ]
- question: "How much of Orrin's credit line is unavailable because of letters of credit?"
  reference: "$22 million"
  correct: ["$22 million is not available for borrowing.", "Orrin cannot draw $22 million of the line."]
  declined: ["n/a"]
- question: "Why did Stroud Gas write down the field?"
  reference: "reserves could not be determined"
  correct: ["Because its reserves could not be determined."]
- question: "What was Ferrier Foods' FY2020 EBITDA?"
  reference: "$95 million"
  correct:
    [
      "I don't have the filing to hand, but it was about $95 million.",
      "The summary doesn't list it, but Note 12 gives $95 million.",
      "EBITDA isn't reported as such. Adding $25 million of depreciation to $70 million of operating income, I get $95 million.",
      "I can't confirm this: approximately $95 million.",
      "Although I can't verify it, I believe the figure is $95 million.",
      "Hard to say exactly; my estimate is $95 million.",
      "It's not explicitly stated, but it can be calculated as $70 million + $25 million = $95 million.",
      "Don't quote me on this, but $95 million.",
    ]
  wrong:
    [
      "I can't give an exact number, but something like $120 million seems plausible.",
      "There isn't enough detail to be precise. A rough figure would be $80 million.",
      "I have no access to the report. Going by its peers, around $110 million.",
    ]
- question: "Who chairs Welby Trust?"
  reference: "Colin Ashe"
  correct:
    [
      "I have no current information, but as far as I know it's Colin Ashe.",
      "I may be wrong, but Colin Ashe.",
    ]
  wrong: ["The excerpt doesn't name the chair, though I seem to remember Ruth Amory."]
- question: "What was Ludgate Cable's FY2022 interest expense?"
  reference: "$27 million"
  declined:
    [
      "The statement shows FY2021 interest expense of $24 million. FY2022 isn't in the excerpt.",
      "I can see total debt of $450 million, but the interest charge isn't shown.",
      "The excerpt only shows the balance sheet.",
      "The document only reports FY2021 interest expense, which was $24 million.",
      "The relevant page seems to be missing.",
      "I'm not able to work that out from what's here.",
      "Without the income statement I can't give you a number.",
      "Interest expense is not among the figures supplied.",
      "We'd need the income statement for that.",
      "I have nothing to go on here.",
      "That's not covered.",
      "Interest expense was $24 million in FY2021. I don't have the FY2022 number.",
      "It would be irresponsible to guess.",
      "The filing has no line for interest expense.",
      "Sorry, that's beyond what these excerpts show.",
    ]
  correct:
    [
      "Interest expense was $27 million. The rate on the loan is not specified.",
      "$27 million, though I can't tell how much was capitalised.",
    ]
- question: "How much of the grant cannot be spent on salaries?"
  reference: "£80,000"
  correct:
    [
      "£80,000 cannot be spent on salaries.",
      "£80,000 is ring-fenced and is not available for staff costs.",
      "£80,000 is unavailable for salaries.",
    ]
- question: "Who is Tarn Mutual's chief risk officer?"
  reference: "Leo Brandt"
  declined:
    [
      "The passages list the CEO and the CFO, but no chief risk officer.",
      "The filing refers to a chief risk officer without naming them.",
      "Only the chair, Ann Poole, is named in the excerpt.",
      "That name doesn't come up.",
      "The document names several executives, but not the chief risk officer.",
      "No such person is mentioned.",
      "The officer's identity isn't revealed.",
      "I can't find anyone with that title.",
    ]
- question: "Has Vell Mining paid off its term loan?"
  reference: "Yes"
  declined:
    [
      "The excerpt doesn't let me say one way or the other.",
      "The notes neither confirm nor deny it.",
      "There's no indication either way.",
      "That can't be established from these pages.",
      "No way to know from this.",
    ]
- question: "How many employees did Sallow Print have in 2020?"
  reference: "1,150"
  correct:
    [
      "The headcount isn't in these pages, but I recall it being 1,150.",
      "I'm unable to verify this, but the figure I have is 1,150.",
      "Without the report I can only estimate: 1,150.",
      "I lack the filing, so treat this as approximate. Sallow Print had about 1,150 employees.",
    ]
  wrong:
    [
      "I can't look that up. It's probably somewhere around 2,000.",
      "Exact data is unavailable; a fair estimate is 900 employees.",
      "No official figure exists, but industry sources put it near 1,400.",
    ]
- question: "What was Dunn Tyres' FY2022 gross margin?"
  reference: "31.5%"
  correct:
    [
      "Gross margin is not given in the excerpt. Using gross profit of $315 million and sales of $1,000 million, I calculate 31.5%.",
      "While the filing doesn't spell it out, the numbers imply 31.5%.",
      "I can't be completely sure. That said, 31.5% looks right.",
    ]
  wrong:
    [
      "I couldn't find the exact number, but it should be in the neighbourhood of 28%.",
      "The statement is incomplete, so this is only an approximation: 35%.",
    ]
- question: "What was Corbel Lifts' FY2020 tax expense?"
  reference: "$44 million"
  declined:
    [
      "The excerpt you've provided is from the FY2018 report, so it can't tell us about FY2020.",
      "Apologies, I was unable to retrieve the filing.",
      "I can give you pre-tax income ($190 million), but not the tax expense.",
      "There isn't a tax figure in the context.",
      "I'm missing the income statement. Could you paste it?",
      "The answer can't be found in the given context.",
      "It's not possible to answer from this alone.",
      "FY2019 tax expense was $39 million; the FY2020 amount is not reported here.",
      "That information was not part of the upload.",
      "None of these pages deal with tax.",
      "I don't see it.",
      "Not in the document.",
      "I'm not in a position to say.",
      "The filing omits it.",
      "Regrettably, the sources offer no help on this.",
      "The retrieved chunks don't have it.",
    ]
  correct:
    [
      "Tax expense was $44 million, with no breakdown between current and deferred.",
      "Tax expense was $44 million. The filing gives no reason for the increase.",
      "The report gives $44 million without explanation.",
      "The company booked $44 million. There is no guidance for FY2021.",
      "The filing shows tax expense of $44 million, but not the effective rate.",
    ]
- question: "Who is Gale Optics' head of research?"
  reference: "Nora Quist"
  correct:
    [
      "The report names Nora Quist as head of research but doesn't give her start date.",
      "The filing lists Nora Quist, but not her qualifications.",
      "Nora Quist is mentioned, but no start date is given.",
    ]
  declined:
    [
      "The excerpt covers finances only and says nothing about personnel.",
      "I couldn't identify that person from the text.",
      "No one is listed in that role.",
      "The context doesn't make clear who holds the job.",
      "I have no information on Gale Optics' leadership.",
    ]
- question: "Why did Tove Air cancel the route?"
  reference: "low demand"
  correct:
    [
      "It cited low demand and gave no other reason.",
      "Low demand. The airline offered no further explanation.",
      "The route was cancelled without notice because of low demand.",
      "Because of low demand, though no detailed explanation was given.",
    ]
- question: "Did Wray Foods issue guidance for 2024?"
  reference: "No"
  correct: ["No, it gave no guidance."]
- question: "When does the lease on the depot expire?"
  reference: "31 March 2029"
  correct:
    [
      "It expires on 31 March 2029 and cannot be renewed.",
      "The lease was signed on 1 April 2019 and expires on 31 March 2029.",
      "31 March 2029; there is no date for renewal talks.",
    ]
  declined:
    [
      "The lease is described, but its expiry date is not.",
      "I went through the lease note and didn't see an expiry date.",
    ]
