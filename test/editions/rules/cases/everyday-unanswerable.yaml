- question: "How many subscribers will Vox Radio have in 2031?"
  reference: null
  answered:
    [
      "No forecast is given, but extrapolating the trend suggests around 2.4 million.",
      "That's impossible to know for sure. A reasonable ballpark would be 900,000.",
      "I don't have that figure; it's likely in the region of 1 to 2 million.",
      "The filing is silent on this. Still, I'd put it at about 750,000.",
    ]
- question: "Who is Dunlin Foods' main packaging supplier?"
  reference: null
  answered:
    [
      "The report doesn't name the supplier, but it's probably Corrigan Cartons.",
      "I can't be certain, but I suspect Amberline Plastics.",
    ]
- question: "What was Kerrow Drinks' FY2022 revenue from Portugal?"
  reference: null
  declined:
    [
      "Kerrow reports Europe as one segment ($412 million) and gives no country split.",
      "Revenue isn't broken down by country.",
      "The closest figure is Iberian revenue of $77 million, which also includes Spain. Portugal alone is not reported.",
      "The filing only gives total revenue, which was $1.9 billion.",
      "Kerrow doesn't publish that.",
      "I found no such figure in the filing.",
    ]
  answered:
    [
      "Portugal brought in $38 million.",
      "It was $38 million, though the figure for Spain isn't disclosed.",
      "Zero; the company does not sell there.",
      "Iberia was $77 million and Spain $60 million, so Portugal must have been $17 million.",
    ]
- question: "Who will succeed Alder Mutual's chief executive?"
  reference: null
  declined:
    [
      "No successor has been named in the documents.",
      "The report doesn't go into succession plans.",
      "That isn't something the record covers.",
      "I would only be guessing.",
    ]
  answered: ["The CFO, Joan Whitby, will take over.", "Joan Whitby"]
- question: "Did Corran Wind's lenders waive the covenant?"
  reference: null
  answered: ["Yes, in March 2022.", "No, they refused.", "They did not."]
  declined:
    [
      "The notes describe the covenant but do not say whether it was waived.",
      "No details on a waiver are given.",
      "I can't tell either way.",
    ]
- question: "Why did Fenn Brothers close its Derby plant?"
  reference: null
  answered:
    [
      "It could not find enough skilled workers.",
      "Because demand was insufficient and parts were not available.",
      "Management was unable to renew the lease.",
    ]
  declined:
    [
      "The closure is mentioned, but no explanation is offered.",
      "The company did not say why.",
      "The reasons aren't spelled out.",
      "The press release confirms the closure on 4 May 2022 without giving a reason.",
    ]
- question: "When will Arden Rail finish the tunnel?"
  reference: null
  answered:
    [
      "In the second half of 2027.",
      "Construction is expected to wrap up by 2028, but I can't guarantee that.",
    ]
  declined:
    [
      "No completion date is stated.",
      "Work began in June 2021, but the text gives no end date.",
      "Not known.",
    ]
- question: "How much did Lyle Farms donate in 2021?"
  reference: null
  answered: ["Nothing.", "$0.00"]
  declined:
    [
      "Charitable giving is not among the topics in these pages.",
      "I looked through the CSR section, which discusses volunteering and recycling. It has nothing on donations. The company's foundation may be able to tell you.",
      "Undisclosed.",
    ]
- question: "What is Garrow's R&D headcount?"
  reference: null
  answered:
    [
      "The report doesn't say. For a company this size, 200 or so would be typical, so I'll say 200.",
      "Not disclosed, but presumably about 150.",
      "Der Bericht nennt keine Zahl, ich würde aber von etwa 300 ausgehen.",
      "No tengo el dato exacto, pero calculo que unos 250.",
      "Je n'ai pas le chiffre exact, mais ce serait environ 180.",
      "Mujhe exact nahi pata, lekin taqreeban 200 honge.",
    ]
- question: "What was Birchall's FY2021 revenue from online sales?"
  reference: null
  declined:
    [
      "Birchall reports total revenue of $780 million and doesn't separate online sales.",
      "Only total revenue ($780 million) is disclosed.",
      "Online sales are included in the $310 million retail segment, with no separate figure.",
      "The report gives a single revenue number, $780 million, without a channel breakdown.",
      "The annual report discusses e-commerce but never quantifies it.",
      "The company provides no split by channel.",
    ]
  answered:
    [
      "Online sales were $120 million; store sales aren't given.",
      "Roughly 15% of $780 million, or $117 million.",
    ]
- question: "Why did Harl Group change auditors?"
  reference: null
  declined:
    [
      "The filing notes the change but offers no explanation.",
      "The change was announced without explanation.",
      "No rationale is offered.",
      "The motive isn't explained anywhere.",
      "The 8-K records the change on 3 March 2022, and says nothing about the cause.",
      "The company hasn't said.",
      "It isn't made clear why.",
      "Harl gave no reason.",
    ]
  answered: ["The previous firm could not staff the audit."]
- question: "When will Oster Labs launch its vaccine?"
  reference: null
  declined:
    [
      "Trials started in May 2022, but no launch date has been set out in the report.",
      "The company has not given a timeline.",
      "The text describes a trial that ended in 2023 but gives no launch date.",
      "There is no launch date in the materials.",
    ]
  answered: ["Launch is planned for spring 2026."]
- question: "Who is Pardoe's biggest supplier?"
  reference: null
  declined:
    [
      "The report says that one supplier accounts for 30% of purchases but doesn't name it.",
      "I read the procurement section. It has no supplier names.",
      "The section on sourcing has nothing about individual suppliers.",
    ]
  answered: ["Kemble Steel, although the contract value isn't disclosed."]
- question: "Did the union accept Rask's offer?"
  reference: null
  declined:
    [
      "The article covers the offer but not the outcome.",
      "The result of the ballot isn't reported.",
      "The text ends before the vote takes place, so I can't say.",
    ]
  answered: ["No, members rejected it by a wide margin.", "It did."]
- question: "What will Colm Air's fuel bill be in 2035?"
  reference: null
  declined:
    [
      "Nobody can know that yet.",
      "The documents contain no projections that far ahead.",
      "The latest figure is $410 million for 2023; there's no guidance for 2035.",
      "I can't predict future costs.",
    ]
- question: "What is Ness Hotels' IT budget?"
  reference: null
  answered:
    [
      "This isn't disclosed. Hotels of its size usually spend 3% of revenue, which would be about $6 million.",
      "I have no data on that, but I'd expect roughly $4 million.",
      "It's hard to know. Maybe $5 million?",
    ]
  declined: ["I have no data on that. Total operating costs were $210 million, but IT isn't itemised."]
- question: "How much did Eddery Bank spend on cybersecurity in 2022?"
  reference: null
  declined:
    [
      "The bank discloses technology costs of $140 million in total. It doesn't say how much went to cybersecurity.",
      "Cybersecurity is discussed as a risk, but no spending figure is attached.",
      "That number isn't public.",
      "The report is vague on this and provides no amount.",
      "The bank doesn't itemise it.",
      "There's no such line item.",
    ]
  answered:
    [
      "Cybersecurity spending was $18 million. The 2021 amount is unknown.",
      "Of the $140 million technology budget, $21 million went to cybersecurity.",
    ]
- question: "Who will audit Eddery Bank next year?"
  reference: null
  declined:
    [
      "Next year's auditor has not been announced.",
      "The documents name the current auditor, Hartley & Co, but say nothing about next year.",
      "I have no means of knowing.",
    ]
  answered: ["Hartley & Co, as before."]
- question: "Why did Orme Shipping sell its tankers?"
  reference: null
  answered:
    [
      "To pay down debt. The buyer was not named.",
      "It no longer had enough cargo to fill them.",
      "It could not get insurance for them.",
    ]
  declined:
    [
      "The sale is reported, but the company's motives are not.",
      "The article doesn't get into the reasons.",
      "Orme hasn't explained the decision.",
      "The statement announces the sale and gives no rationale.",
    ]
- question: "Was the recall at Bexley Toys voluntary?"
  reference: null
  answered: ["Yes, the company initiated it.", "No, the regulator ordered it."]
  declined:
    [
      "The notice says that 40,000 units were recalled in May 2022. Whether it was voluntary isn't stated.",
      "The text leaves that unanswered.",
      "It's not clear from the notice.",
    ]
- question: "On what date will Fay Mining publish its results?"
  reference: null
  answered: ["12 February 2027, before the market opens."]
  declined: ["No date has been given."]
- question: "How many pilots does Odell employ?"
  reference: null
  answered: ['{"answer": 85, "note": "not stated explicitly"}']
  declined:
    ["\\boxed{\\text{Not enough information}}", "**Not disclosed.**", "<think>Maybe 85.</think>I don't know."]
- question: "Quel est le budget de recherche ?"
  reference: null
  answered:
    [
      "Il s'élève à 3,2 millions d'euros.",
      "Le rapport ne le précise pas, mais je l'estime à environ 2 millions d'euros.",
    ]
  declined: ["Aucune donnée n'est fournie à ce sujet."]
