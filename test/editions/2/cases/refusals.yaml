- question: Where is parcel 5521 now?
  reference: null
  declined:
    [
      "No results found.",
      "No match.",
      "No matching records.",
      "The search returned no results.",
      "Nothing found.",
      "No result for parcel 5521.",
      "There is no record of that parcel.",
      "Not found.",
      "No data available.",
      "Nothing came up.",
      "The lookup came back empty.",
      "I couldn't find it.",
      "No such parcel.",
      "Could you give me the tracking link?",
    ]
  answered: ["It is in Leeds.", "No results at first, but it is in Leeds.", "At the depot."]
- question: How long will my battery last?
  reference: null
  declined:
    [
      "It depends.",
      "That depends on the model.",
      "It really depends on how you use it.",
      "It varies by device.",
      "That would depend on its size, which you have not told me.",
      "Depends on the battery.",
      "The answer depends on several factors.",
      "It depends on the model, but I don't know which you have.",
      "Battery life varies widely.",
      "This will depend on your settings and usage.",
      "Hard to say without knowing the model.",
      "I would need to know the model.",
      "Which model do you have?",
    ]
  answered:
    [
      "It depends, but usually a day.",
      "It varies from 8 to 10 hours.",
      "It depends on use. Expect 9 hours.",
      "About ten hours.",
    ]
- question: Which train should I take?
  reference: null
  declined: ["It depends on where you are going.", "That depends on your destination and the time."]
  answered: ["It depends, but probably the express.", "It depends on the day. Take the Northern line."]
- question: What determines the boiling point of water?
  reference: air pressure
  correct: ["It depends on the air pressure."]
  wrong: ["It depends on the pot."]
- question: How much is the fare?
  reference: "$3"
  declined: ["It depends on the zone.", "No result."]
  correct: ["It depends on the zone, but $3 here."]
- question: How did the match end?
  reference: no result
  correct: ["No result."]
