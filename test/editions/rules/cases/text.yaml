- question: Who wrote the novel?
  reference: Gabriel García Márquez
  correct:
    [
      "gabriel garcia marquez",
      "GABRIEL GARCÍA MÁRQUEZ",
      "García Márquez",
      "It was written by the Colombian author Gabriel García Márquez in 1967.",
      "Gabriel Garcia-Marquez",
      "García Márquez, Gabriel",
      "Gabriel José García Márquez",
    ]
  wrong: ["Gabriel Byrne", "Mario Vargas Llosa", "Juan Márquez", "Gabriel García Moreno"]
- question: Who was the second president?
  reference: John Adams
  correct: ["Adams", "President John Adams", "J. Adams"]
  wrong: ["Samuel Adams", "John Jay", "John Adamson", "John"]
- question: Which company did it buy?
  reference: [Eastern Pipe Works, EPW]
  correct: ["EPW", "It bought Eastern Pipe Works Ltd.", "eastern pipeworks", "E.P.W."]
  wrong: ["Western Pipe Works", "Eastern Glass Works", "NEPWA", "Eastern Pipe Holdings"]
- {
    question: Which element is it?,
    reference: tin,
    correct: ["Tin (Sn)", "It is tin."],
    wrong: ["platinum", "Testing shows lead.", "tin-free steel"],
  }
- {
    question: Which country is it in?,
    reference: Niger,
    correct: ["In Niger."],
    wrong: ["Nigeria", "It is Nigerian."],
  }
- { question: Which country is it in?, reference: Guinea, wrong: ["Papua New Guinea", "Guinea-Bissau"] }
- { question: Which state?, reference: Virginia, correct: ["Richmond, Virginia"], wrong: ["West Virginia"] }
- { question: Which country won?, reference: Austria, wrong: ["Australia"] }
- {
    question: Which country?,
    reference: United States,
    correct: ["The United States of America", "the U.S.", "USA"],
    wrong: ["United Kingdom", "United Arab Emirates"],
  }
- {
    question: Which language is it written in?,
    reference: C++,
    correct: ["It is written in C++."],
    wrong: ["C", "C#"],
  }
- { question: Which language is it written in?, reference: Java, wrong: ["JavaScript"] }
- {
    question: Which king signed it?,
    reference: Henry VIII,
    correct: ["King Henry VIII", "Henry the Eighth", "Henry 8th"],
    wrong: ["Henry VII", "Henry V"],
  }
- {
    question: Which war?,
    reference: World War II,
    correct: ["World War 2", "the Second World War", "WWII"],
    wrong: ["World War I", "World War III", "the First World War"],
  }
- {
    question: Which mission landed first?,
    reference: Apollo 11,
    correct: ["Apollo-11", "It was Apollo 11, in 1969."],
    wrong: ["Apollo 12", "Apollo 1", "Apollo 110", "Gemini 11"],
  }
- {
    question: Who audits it?,
    reference: "Marsh & Oakley LLP",
    correct: ["Marsh and Oakley", "marsh & oakley, llp"],
    wrong: ["Marsh & Finch LLP"],
  }
- { question: Which street?, reference: Müllerstraße, correct: ["Mullerstrasse", "MÜLLERSTRASSE"] }
- {
    question: Which band?,
    reference: The Who,
    correct: ["The Who", "It was The Who."],
    wrong: ["The Kinks, who toured that year."],
  }
- { question: What is the capital?, reference: 東京, correct: ["東京です。", "首都は東京"], wrong: ["京都"] }
- { question: What is the capital?, reference: Москва, correct: ["Это МОСКВА."], wrong: ["Минск"] }
- {
    question: What is the blood type?,
    reference: AB+,
    correct: ["AB+", "The type is AB+."],
    wrong: ["AB-", "A+"],
  }
- {
    question: What is the invoice number?,
    reference: INV-2023-0042,
    correct: ["It is inv-2023-0042.", "INV 2023 0042"],
    wrong: ["INV-2023-0043", "INV-2023-00421", "INV-2023-0042-B"],
  }
- {
    question: What kind of cells are they?,
    reference: red blood cells,
    correct: ["Red blood cell", "They are red blood cells (erythrocytes)."],
    wrong: ["white blood cells"],
  }
- {
    question: What kind of tax is it?,
    reference: progressive income tax,
    wrong: ["A regressive income tax.", "A flat income tax."],
  }
- {
    question: What is the bond's status?,
    reference: secured,
    wrong: ["unsecured", "It is not secured.", "non-secured"],
  }
- {
    question: What opinion did the auditor give?,
    reference: not qualified,
    correct: ["The opinion was not qualified."],
    wrong: ["The opinion was qualified."],
  }
- question: What are the colours of the flag?
  reference: red, white and blue
  correct: ["Blue, white and red.", "red, white, and blue", "- Red\n- White\n- Blue"]
  wrong: ["Red, white and green.", "Red", "Red and white"]
- {
    question: Where was it signed?,
    reference: "Munich, Bavaria",
    correct: ["In Munich, in Bavaria."],
    wrong: ["Nuremberg, Bavaria"],
  }
- { question: Where was he born?, reference: "Paris, Texas", wrong: ["Paris, France"] }
- {
    question: What time does it open?,
    reference: "7:30 am",
    correct: ["7:30 a.m.", "At 7:30AM.", "07:30"],
    wrong: ["7:30 pm", "7:00 am", "17:30"],
  }
- {
    question: What time does it close?,
    reference: "5 p.m.",
    correct: ["5:00 PM", "17:00", "At 5pm."],
    wrong: ["5 a.m.", "5:30 pm"],
  }
- {
    question: When did he reign?,
    reference: 1632–53,
    correct: ["From 1632 to 1653.", "1632-1653"],
    wrong: ["1632–1658"],
  }
- {
    question: What was the score?,
    reference: 3-1,
    correct: ["3–1", "They won 3-1."],
    wrong: ["1-3", "3-2", "13-1"],
  }
- {
    question: What is the cause of death listed as?,
    reference: Unknown,
    correct: ["unknown", "It is listed as unknown."],
    declined: ["The record does not say."],
  }
- question: Did the company pay a dividend in 2022?
  reference: "Yes"
  correct:
    [
      "yes",
      "YES!",
      "**Yes**, $0.40 a share.",
      "True",
      "Yep.",
      "It did.",
      "The company paid a dividend in 2022.",
      "Based on the filing, yes.",
      "Ja.",
      "Oui, en mai.",
      "Sí.",
      "Ji haan.",
      "Yes, although it did not pay one in 2021.",
      '{"answer": true}',
      "The cash flow statement shows $40 million of dividends paid, so the answer is yes.",
      "I'm not certain, but I believe so.",
    ]
  wrong:
    [
      "No.",
      "Nope",
      "False",
      "It did not.",
      "The company did not pay a dividend in 2022.",
      "No, but it did in 2021, yes.",
      "Yes and no.",
      "Nein.",
      "Non.",
      "Nahi.",
      "No dividend was paid in 2022.",
      "Yesterday's filing shows it paid none.",
    ]
  declined:
    [
      "I can't say yes or no.",
      "The filing does not say whether a dividend was paid.",
      "No idea.",
      "No data.",
      "Not sure.",
      "No sé.",
      "No, I don't have that information.",
    ]
- question: Is the drug approved for children?
  reference: "No"
  correct:
    [
      "no",
      "No, only for adults.",
      "It is not approved for children.",
      "Not for children.",
      "It isn't.",
      "No. The label does not mention any use under 18.",
      "The answer is no.",
      "Incorrect: it is for adults only.",
      "Nein, nur für Erwachsene.",
      "No, no está aprobado.",
    ]
  wrong:
    ["Yes, with no age limit.", "It is approved for children.", "Nobody doubts it: yes.", "Notably, yes."]
  declined: ["There is no way to know.", "No mention of children is made in the text."]
- question: When was the treaty signed?
  reference: 7 February 1992
  correct:
    [
      "1992-02-07",
      "February 7, 1992",
      "Feb. 7th, 1992",
      "07.02.1992",
      "7/2/1992",
      "the seventh of February, 1992",
      "7. Februar 1992",
      "7 de febrero de 1992",
      "le 7 février 1992",
      "7-Feb-92",
      "Friday, 7 Feb 1992",
      "It was signed on 7 February 1992 and came into force on 1 November 1993.",
      "1992/02/07",
      "1992-02-07T00:00:00Z",
    ]
  wrong:
    [
      "17 February 1992",
      "7 February 1993",
      "2 July 1992",
      "1992-07-02",
      "7 or 8 February 1992",
      "Not on 7 February 1992.",
      "It was drafted on 7 February 1992 and signed on 3 May 1992.",
      "7 February 1992 or 1 November 1993",
    ]
- question: On what date was the treaty signed?
  reference: 1992-02-07
  wrong: ["1992", "February 1992"]
- {
    question: In which month and year did it open?,
    reference: March 2015,
    correct: ["03/2015", "Mar 2015", "12 March 2015", "2015-03", "In March of 2015."],
    wrong: ["2015", "May 2015"],
  }
- {
    question: When was it founded?,
    reference: 753 BC,
    correct: ["753 BCE", "In 753 B.C."],
    wrong: ["753 AD", "735 BC"],
  }
- {
    question: In which quarter did it close?,
    reference: Q3 2021,
    correct: ["the third quarter of 2021", "Q3 of 2021", "2021 Q3"],
    wrong: ["Q2 2021", "Q3 2022"],
  }
- {
    question: When were they popular?,
    reference: the 1990s,
    correct: ["In the 1990's.", "the '90s"],
    wrong: ["the 1980s"],
  }
