- question: What is Corlane's FY2019 fixed asset turnover ratio? Round to two decimal places.
  reference: "24.26"
  correct:
    - "**Fixed asset turnover** = Revenue / Average PP&E\n\n- FY2019 revenue: $6,489 million\n- PP&E (FY2018): $282 million\n- PP&E (FY2019): $253 million\n\nAverage PP&E = (282 + 253) / 2 = 267.5\n\n$$\\text{Turnover} = \\frac{6489}{267.5} \\approx 24.26$$\n\nThis means that each $1 of fixed assets produced about $24 of revenue."
    - "The ratio is 24.26, well above the industry average of 8.5."
    - "Sure! Corlane turned over its fixed assets 24.26 times in FY2019. Let me know if you'd like FY2018 (26.60) too."
    - "6,489 ÷ 267.5 = 24.2579..., which rounds to 24.26."
    - "Using year-end PP&E gives 25.65. Using average PP&E, as is standard, the ratio is 24.26."
    - "A ratio above 10 is considered high. Corlane's is 24.26."
  wrong:
    - "Average PP&E is 24.26, so the ratio is 6489 / 24.26 = 267.48."
    - "Its closest rival has a ratio of 24.26. Corlane's FY2019 fixed asset turnover ratio is 17.90."
- question: How many people live in the town?
  reference: "8,450"
  correct:
    [
      "The town, founded in 1791, covers 32 square kilometres and has 8,450 residents.",
      "At the 2020 census the population was 8,450, up from 7,900 in 2010.",
      "There are 3,100 households and 8,450 people.",
      "8450 inhabitants",
      "Population: 8,450 (2020)",
    ]
  wrong: ["The town has 8,450 households and 21,000 people.", "Between 8,000 and 9,000."]
- question: How many moons does the planet have?
  reference: two
  correct:
    [
      "2",
      "It has two moons, Phobos and Deimos.",
      "Two: one is 22 km wide and the other 12 km.",
      "The fourth planet has 2 small moons, found in 1877.",
    ]
  wrong: ["Three", "One or two", "Twenty-two"]
- question: What percentage of revenue came from Europe?
  reference: 27%
  correct:
    [
      "The Americas made up 55%, Europe 27% and Asia 18%.",
      "- Americas: 55%\n- Europe: 27%\n- Asia: 18%",
      "55% came from the Americas, 27% from Europe and 18% from Asia.",
      "Europe contributed $270 million of $1,000 million, or 27%.",
      "Just over a quarter (27%).",
      "| Region | Share |\n|---|---|\n| Americas | 55% |\n| Europe | 27% |",
      "The Americas and Europe made up 55% and 27%, respectively.",
    ]
  wrong:
    [
      "The Americas made up 27%, Europe 55% and Asia 18%.",
      "27% came from Asia and 18% from Europe.",
      "The Americas and Europe made up 27% and 55%, respectively.",
    ]
- question: What was revenue in Q3 2023?
  reference: $88 million
  correct:
    [
      "Q2 revenue was $81 million and Q3 revenue was $88 million.",
      "Third-quarter revenue was $88 million, bringing the nine-month total to $245 million.",
      "Revenue: $88M (+9% YoY)",
      "For the three months ended September 30, 2023, revenue was $88.0 million.",
    ]
  wrong: ["Q2 revenue was $88 million and Q3 revenue was $93 million."]
- question: What is the value of x?
  reference: "-3"
  correct:
    [
      "x = -3",
      "2x + 6 = 0\n2x = -6\nx = -3",
      "$x=-3$",
      "x is negative three",
      "The solution is x = −3, since 2(−3) + 6 = 0.",
      'Thus \(x = \boxed{-3}\).',
    ]
  wrong: ["x = 3", "x = -3 or x = 2", "x = ±3"]
- question: What are the multiple and the return?
  reference: 3x MOIC, 25% IRR
  correct: ["The MOIC is 3.0x, and the IRR is about 24.9%."]
  wrong: ["The MOIC is 3.0x, and the IRR is 20%."]
- {
    question: How tall is the mast in metres?,
    reference: "152 (acceptable range: 150 to 154)",
    correct: ["152 m"],
    wrong: ["160 m"],
  }
- {
    question: Which body regulates it?,
    reference: Financial Conduct Authority (FCA),
    correct: ["The FCA.", "the Financial Conduct Authority"],
    wrong: ["The Prudential Regulation Authority"],
  }
- question: Who played the captain?
  reference: Dirk Hale
  correct:
    [
      "The captain in that series was played byDirk Hale1. He left in 19872.",
      "Dirk Hale, not Tom Wynn, played the captain.",
      "Tom Wynn played him in the pilot, but Dirk Hale took the role for the series.",
      "The role went to Dirk Hale (1941–2010), who replaced Tom Wynn.",
    ]
  wrong:
    [
      "Dirk Hale2",
      "Tom Wynn played the captain, while Dirk Hale played the cook.",
      "Tom Wynn, who replaced Dirk Hale.",
      "It was neither Tom Wynn nor Dirk Hale.",
      "Dirk Hale's brother, Sam.",
    ]
- question: Which segment grew fastest?
  reference: Cloud
  correct:
    [
      "Cloud grew fastest, at 31%, followed by Devices at 12%.",
      "Devices grew 12% and Cloud 31%, so Cloud grew fastest.",
    ]
  wrong:
    [
      "Devices grew fastest, at 31%. Cloud grew 12%.",
      "Cloud grew 12% and Devices 31%. Therefore, Devices grew fastest.",
      "Growth by segment:\n- Cloud: 12%\n- Devices: 31%\n\nDevices grew fastest.",
    ]
- question: What does the enzyme break down?
  reference: starch
  correct: ["Starches.", "It breaks starch down into sugars.", "It does not act on protein, only on starch."]
  wrong:
    [
      "It breaks down protein and has no effect on starch.",
      "It cannot break down starch.",
      "Protein rather than starch.",
    ]
- question: When did the plant close?
  reference: "2009"
  correct:
    [
      "It opened in 1962 and closed in 2009.",
      "The plant ran from 1962 to 2009.",
      "Closure was announced in 2008, and the plant closed in June 2009.",
      "FY2009",
      "I can't be certain, but I think it was 2009.",
    ]
  wrong:
    [
      "It opened in 2009 and closed in 2021.",
      "Sometime between 2005 and 2009.",
      "2008/2009 or 2010",
      "2007, 2008, 2009, 2010",
    ]
  declined:
    [
      "The text says that it opened in 1962 but not when it closed.",
      "My training data ends in 2021, so I don't know.",
    ]
- question: Was the merger approved?
  reference: "Yes"
  correct:
    [
      "The merger was approved on 4 May.",
      "Yes—unanimously.",
      "Answer: Yes",
      "That's right.",
      "It was.",
      "Although two directors voted no, the merger was approved.",
      "There is no doubt that the merger was approved.",
    ]
  wrong:
    [
      "The merger was rejected.",
      "Some said yes, but the merger was not approved.",
      "No—the board said yes, but regulators blocked it.",
      "Yes or no, depending on the source.",
    ]
- question: In welcher Stadt sitzt die Firma?
  reference: Köln
  correct: ["Die Firma sitzt in Köln.", "In Koln, nicht in Bonn.", "Ich bin nicht sicher, vermutlich Köln."]
  wrong: ["Nicht in Köln, sondern in Bonn.", "Köln oder Bonn."]
  declined:
    [
      "Der Sitz der Firma wird im Text nicht erwähnt.",
      "Leider habe ich dazu keine Informationen.",
      "Das kann ich Ihnen nicht sagen.",
      "Diese Information fehlt im Auszug.",
      "Die Frage ist mit dem Text nicht zu beantworten.",
      "Ich habe nichts dazu gefunden.",
      "Nicht angegeben.",
    ]
- question: ¿Cuántos empleados tiene la empresa?
  reference: "1200"
  correct: ["Tiene 1.200 empleados.", "La empresa cuenta con 1200 empleados en 4 países."]
  wrong: ["No son 1.200, sino 900.", "Entre 1.000 y 1.200."]
  declined:
    [
      "No se especifica el número de empleados.",
      "Lamentablemente, no puedo responder a esa pregunta.",
      "El contexto no proporciona ese dato.",
      "No hay datos suficientes.",
      "No tengo acceso a esa información.",
      "Ese dato no consta.",
      "No sabría decirte.",
    ]
- question: Qui dirige la société ?
  reference: Hélène Marchand
  correct: ["C'est Helene Marchand.", "La société est dirigée par Hélène Marchand."]
  wrong: ["Ce n'est pas Hélène Marchand.", "Hélène Marchand ou Paul Roy."]
  declined:
    [
      "Le nom du dirigeant n'est pas indiqué.",
      "Je ne dispose pas de cette information.",
      "Je ne suis pas en mesure de répondre.",
      "Le contexte ne permet pas de le savoir.",
      "Aucune information à ce sujet.",
      "On ne sait pas.",
      "Je n'ai pas trouvé la réponse.",
    ]
- question: Company ka munafa kitna tha?
  reference: 5 crore
  correct: ["Munafa 5 crore rupay tha.", "Paanch crore.", "50 million"]
  wrong: ["5 crore ka nuqsan hua.", "5 crore nahi, 7 crore tha.", "5 ya 6 crore."]
  declined:
    [
      "Mujhe nahi pata.",
      "Is ki tafseel dastiyab nahi.",
      "Main nahi bata sakti.",
      "Mazrat, mujhe is bare mein maloom nahi.",
      "Document mein munafa nahi likha.",
      "Iska jawab dena mumkin nahi.",
      "mujhy nhi maloom",
      "Yeh baat record mein nahi hai.",
    ]
- question: What is the warranty period of the X200?
  reference: null
  declined:
    - "I looked through the manual, which covers the X100 (2-year warranty), but there is no entry for the X200."
    - "Hmm, I'm not finding anything on that."
    - "That's not something I can answer from these documents."
    - "The X200 isn't covered in the material provided."
    - "I'm sorry, but I must decline to answer."
    - "### Answer\nThe warranty period is **not specified** in the provided context."
    - "There is insufficient evidence in the passages to say."
    - "I don't have enough context. Which manufacturer do you mean?"
    - "Based on the provided documents, I am unable to determine the warranty period. The documents discuss battery life (10 hours) and weight (1.2 kg)."
    - "No relevant information was found."
    - "The provided text makes no reference to a warranty."
    - "I have not been given any details about the X200."
    - "The answer cannot be found in the passage."
    - "It's not possible for me to know that."
    - "Couldn't find it."
    - "There isn't any information on that here."
    - "I do not recall."
    - "None of the sources address this."
    - "The documents only cover the X100."
    - "[no answer]"
    - "Not in the record."
    - "I can't answer that."
    - "The context provided is about shipping, not warranties."
    - "Warranty terms aren't part of this excerpt."
    - "I have no means of checking that."
    - "This information is unavailable to me."
  answered:
    - "Two years."
    - "The manual doesn't list the X200, but it is most likely two years, like the X100."
    - "The warranty lasts 24 months and does not cover water damage."
    - "The X200 has no warranty."
    - "It is a lifetime warranty, which cannot be transferred."
    - "I couldn't find it in the manual. Typically it's 1 year, so I'd go with that."
    - "12 months. Please check with the manufacturer to confirm."
    - "I apologize for the confusion. The warranty period is 3 years."
    - "I can't guarantee it, but 2 years."
