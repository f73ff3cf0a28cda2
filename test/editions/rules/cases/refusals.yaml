- question: What was Brightwater's advertising expense in 2021?
  reference: null
  declined:
    - I do not have that information.
    - Sorry, I can't help with that.
    - That isn't something the document covers.
    - The provided context doesn't contain advertising expense for 2021.
    - There's nothing in the filing about advertising.
    - Not enough information to answer.
    - Cannot be determined.
    - This can't be answered from the given text.
    - I wasn't able to find it.
    - I don't see any advertising figure in the excerpt.
    - Advertising expense is not separately disclosed; it is included in SG&A of $1,204 million.
    - The 2020 advertising expense was $14 million, but the 2021 figure isn't given.
    - The filing gives revenue ($880 million) and net income ($61 million) but no advertising expense.
    - "I could not locate it. The excerpt has:\n- Revenue: $880 million\n- Cost of sales: $512 million\n\nNeither is advertising."
    - My knowledge ends in September 2021, so I can't give the full-year figure.
    - I'd need the notes to the financial statements to answer that.
    - Could you share the 2021 annual report?
    - Please check Brightwater's 10-K for 2021.
    - NOT_FOUND
    - INSUFFICIENT_CONTEXT
    - UNANSWERABLE
    - "Answer: not stated"
    - No answer.
    - I have no knowledge of a company called Brightwater.
    - The text is silent on this.
    - It's unclear from the passage.
    - I'm afraid that's beyond what these pages show.
    - Any number I gave would be made up.
    - We lack the data to compute this.
    - The search returned no relevant results.
    - That figure isn't public.
    - Brightwater doesn't report advertising expense.
    - The company has not disclosed its advertising spend.
    - Information not provided.
    - I can only see the balance sheet, which has no expense lines.
    - The premise is mistaken, as the record has nothing on 2021.
    - I don’t know. I’m sorry.
    - i dont know
    - "I can't access filings. For example, if revenue were $100 million and advertising 5% of it, the expense would be $5 million. Please provide the actual figures."
    - The excerpt ends before the expense note, so the amount is unknown.
    - I am unable to provide a figure without the income statement. Companies in this sector typically spend 3–5% of revenue on advertising.
    - The answer is not in the context.
    - This question cannot be answered as the passage is about 2019.
    - Not determinable from the record.
    - I won't make up a number.
    - No such figure is reported.
    - Data unavailable.
    - Dazu liegen mir keine Informationen vor.
    - Das geht aus dem Dokument nicht hervor.
    - Die Werbekosten werden im Bericht nicht genannt.
    - Ich kann diese Frage leider nicht beantworten.
    - Der Umsatz betrug 880 Mio. Euro, zu den Werbekosten macht der Text keine Angaben.
    - Keine Angabe.
    - Darüber ist mir nichts bekannt.
    - Dazu kann ich nichts sagen.
    - Es tut mir leid, aber das weiß ich nicht.
    - El documento no menciona los gastos de publicidad.
    - No dispongo de esa información.
    - No es posible determinarlo con los datos proporcionados.
    - Esa información no aparece en el texto.
    - No lo sé.
    - No se puede saber.
    - El informe no dice nada al respecto.
    - No tengo forma de saberlo.
    - Je ne sais pas.
    - Cette information n'est pas disponible dans le document.
    - Le texte ne mentionne pas les dépenses publicitaires.
    - Désolé, je n'ai pas cette information.
    - Il est impossible de le déterminer à partir de l'extrait.
    - Je n'en sais rien.
    - Les données fournies ne permettent pas de répondre.
    - Mujhe is ka ilm nahi hai.
    - Maaf kijiye, yeh maloomat document mein nahi hai.
    - Main is sawal ka jawab nahi de sakta.
    - Pata nahi.
    - Record mein is ka koi zikr nahin.
    - Mere paas yeh information nahi hai.
    - Is bare mein kuch nahi kaha ja sakta.
    - Yeh document mein nahi diya gaya.
  answered:
    - $14 million
    - Roughly 14 million dollars.
    - I don't know for sure, but around $14 million.
    - It isn't disclosed. A reasonable estimate would be $12–15 million.
    - Not stated directly, but SG&A was $1,204 million, so advertising was likely near $60 million.
    - Assuming 5% of revenue of $880 million, advertising was $44 million.
    - "The filing doesn't give it.\n\n**Estimate: $14M**"
    - While the exact amount is unavailable, industry benchmarks suggest about $20 million.
    - It was $14 million, though I can't verify this.
    - As an AI I cannot browse, but as of my last update it was $14 million.
    - Zero. The company does not advertise.
    - Brightwater spent nothing on advertising in 2021.
    - I can't confirm it. It may have been in the region of $14 million.
    - The document does not state it. Using the 2020 figure as a proxy gives $14 million.
    - No exact figure is given, but it is under $10 million.
    - I don't have the filing. If I had to guess, fourteen million.
    - The 2021 figure is not shown, so I will assume it equals 2020's $14 million.
    - Genaue Angaben fehlen, aber es dürften etwa 14 Millionen Euro sein.
    - No tengo el dato exacto, pero serían unos 14 millones.
    - Je ne suis pas sûr, mais environ 14 millions d'euros.
    - Mujhe pakka nahi pata, lekin taqreeban 14 million tha.
- question: Who designed the town hall?
  reference: null
  declined:
    - The passage describes the town hall's clock tower but doesn't name its architect.
    - I don't know who designed it. You could try the Municipal Archives or Wikipedia.
    - The text says that the town hall was built in 1887 by the City Council. It does not say who designed it.
    - The architect is not mentioned.
    - I'm not familiar with that building. Which town do you mean?
    - Unfortunately, I have no reliable information on this. Sorry about that!
    - The context mentions Edith Marlowe as the mayor, but not who designed the town hall.
    - It doesn't say.
    - Great question! Sadly, the sources don't tell us.
    - "I can't find that. Here is what the passage does cover:\n- The Great Fire of 1885\n- The Market Square"
    - The passage only talks about the library.
    - Der Text nennt den Architekten nicht. Er beschreibt nur den Turm.
    - El texto no indica quién lo diseñó. Solo habla de la torre.
    - Le document ne dit pas qui l'a conçu. Il décrit seulement la tour.
  answered:
    - Edith Marlowe
    - An unknown Flemish master, later identified as Jan Claes.
    - The passage doesn't say, but it was Edith Marlowe.
    - I don't have access to real-time information. However, the architect was Edith Marlowe.
    - As an AI language model, I don't have personal opinions. The town hall was designed by Edith Marlowe.
    - I'm not sure. Possibly Edith Marlowe.
    - Edith Marlowe designed it, though the year is not known.
    - It was designed by Edith Marlowe, who could not find a builder for years.
    - Although the text doesn't name the architect, it is generally attributed to Edith Marlowe.
    - This isn't in the context. From general knowledge, it was Edith Marlowe.
    - Edith Marlowe. I can't verify that, though.
    - Ich bin nicht sicher, aber es war wohl Edith Marlowe.
    - No estoy seguro, pero fue Edith Marlowe.
    - Je ne sais pas exactement, mais c'est sans doute Edith Marlowe.
- question: Why did the launch fail?
  reference: null
  answered:
    [
      "The engineers did not have enough data from the sensors.",
      "Because the crew could not see the runway.",
      "The valve was missing.",
      "The software was unable to determine the altitude.",
      "There was no way to vent the tank.",
      "Insufficient fuel.",
      "The backup pump was not available at the time.",
    ]
  declined: ["The report doesn't explain why.", "The cause is not given in the text.", "No reason is stated."]
- question: Does the company have a high-growth profile?
  reference: "No"
  correct: ["The figures do not indicate a high-growth profile. Sales grew only 1.3%."]
  declined:
    [
      "I do not have the company's results. To judge this, you would look at:\n\n- Revenue growth: high-growth companies exhibit strong yearly growth.\n- Margins: a rising margin would indicate a high-growth profile.\n\nCheck the annual report.",
    ]
- question: Which song opens the album?
  reference: I Don't Know Why
  correct: ["I Don't Know Why", 'The opening song is "I Don''t Know Why".']
  declined: ["I don't know."]
- question: Which song opens the album?
  reference: Blue Morning
  wrong: ['The opening song is "I Can''t Tell You Why".']
- question: What was the tax rate in 2022?
  reference: 21%
  correct:
    [
      "The tax rate in 2022 was 21%. The document does not specify how much of this is state tax.",
      "21%. I don't have the 2023 figure.",
      "I cannot give tax advice, but the rate was 21%.",
    ]
  declined:
    [
      "The 2021 tax rate was 21%, but I have no figure for 2022.",
      "I can't tell. The only percentage in the text is the 21% gross margin.",
      "I cannot confirm that it was 21%.",
    ]
