- question: "In which country is Toller's new plant?"
  reference: "Niger"
  wrong: ["The plant is in Nigeria."]
  correct: ["niger", "It's located in Niger, near the capital."]
- question: "Who is the CEO of Brisa Energía?"
  reference: "José Muñoz"
  correct: ["Jose Munoz has led the company since 2018.", "The chief executive is Mr. JOSÉ MUÑOZ."]
  wrong: ["José Martín"]
- question: "Which regulator approved the deal?"
  reference: ["Competition and Markets Authority", "CMA"]
  correct: ["The UK's CMA cleared it.", "The Competition & Markets Authority."]
  wrong: ["The Financial Conduct Authority approved it."]
- question: "What is Hale Audio's flagship product called?"
  reference: "The Sound-Wave Pro"
  correct: ["sound wave pro", 'It''s called "Sound Wave Pro".']
  wrong: ["The Sound-Wave Mini"]
- question: "What is the permit number?"
  reference: "EP-2207-B"
  correct: ["Permit EP-2207-B.", "ep-2207-b"]
  wrong: ["EP-2207-C", "EP-22070-B"]
- question: "Which company did Rowan Foods buy?"
  reference: "Eastern Grain Company"
  wrong: ["Rowan made one purchase that year. It acquired Western Grain Company for $40 million."]
  correct: ["It bought the Eastern Grain Company in May."]
- question: "What is Delt's ticker?"
  reference: "ART"
  wrong: ["Its ticker is SMART."]
  correct: ["NYSE: ART"]
- question: "What inventory method does the company use?"
  reference: ["first-in, first-out", "FIFO"]
  correct: ["First in first out."]
  wrong: ["It uses last-in, first-out (LIFO)."]
- question: "Who supplies the engines?"
  reference: "O'Neill Bros."
  correct: ["ONeill Bros", "O’Neill Bros. supplies them."]
- question: "Was Garth Media profitable in FY2022?"
  reference: "Yes"
  correct:
    [
      "Yes, it earned $31 million, although no dividend was paid.",
      "It was.",
      "Garth Media was profitable in FY2022, with net income of $31 million.",
      "Correct, it made a profit.",
      "Net income was $31 million, so yes.",
      "**Yes**",
      "Indeed it was.",
    ]
  wrong: ["It was not.", "No. It lost $12 million.", "Garth Media was not profitable in FY2022.", "Nope."]
- question: "Does Ibis Cargo own any aircraft?"
  reference: "No"
  correct:
    [
      "No, all of them are leased.",
      "It doesn't; the whole fleet is leased.",
      "Ibis Cargo does not own any aircraft.",
      "It owns no aircraft.",
      "Based on the fleet table, the answer is no.",
      "False",
    ]
  wrong:
    [
      "Yes. It owns four, with no debt against them.",
      "It does.",
      "Ibis Cargo owns six aircraft.",
      "Yes and no.",
    ]
- question: "Did Lomax's debt increase in 2023?"
  reference: "No"
  correct: ["Debt fell from $400 million to $350 million.", "Not at all. It went down."]
  wrong: ["Debt increased by $50 million."]
- question: "When did Calloway sign the lease?"
  reference: "2021-07-09"
  correct:
    [
      "July 9, 2021",
      "9th July 2021",
      "It was signed on the 9th of July, 2021.",
      "2021/07/09",
      "Talks began on 3 March 2021, and the lease was signed on 9 July 2021. It runs until 30 June 2031.",
      "Jul. 9, 2021",
    ]
  wrong:
    [
      "July 19, 2021",
      "September 7, 2021",
      "The lease was drafted on 9 July 2021 and signed on 2 August 2021.",
      "July 2021",
    ]
- question: "When is the annual meeting?"
  reference: "25 April 2024"
  correct: ["04/25/2024", "25/04/2024", "25.04.2024", "Thursday, April 25th, 2024", "25-Apr-2024"]
  wrong:
    [
      "April 25, 2023",
      "It was planned for 25 April 2024 but moved to 9 May 2024.",
      "Either 25 April 2024 or 26 April 2024.",
    ]
- question: "In what month did production start?"
  reference: "March 2019"
  correct: ["Production began in Mar 2019.", "On 12 March 2019."]
  wrong: ["May 2019"]
- question: "What was Tamsin Health's FY2023 net margin?"
  reference: "9.6%"
  correct:
    [
      "$$\\text{Net margin} = \\frac{48}{500} = \\boxed{9.6\\%}$$",
      "\\boxed{0.096}",
      "<thinking>Could be 8%.</thinking>The margin was *9.6%*.",
      '{"answer": 0.096, "unit": "ratio"}',
      '{"final_answer": "9.6%", "steps": ["48 / 500", "x 100"]}',
      "### Answer\n\n`9.6%`\n\n### Sources\n\n- Page 44",
      "| Metric | FY2022 | FY2023 |\n|---|---|---|\n| Gross margin | 40.1% | 41.0% |\n| Net margin | 8.8% | 9.6% |",
      "Here is the result:\n```json\n{\"result\": \"9.6%\", \"source\": \"p. 12\"}\n```",
      "> **Net margin:** 9.6%",
      "<answer>9.6%</answer>",
    ]
  wrong:
    [
      "We get 9.6% before tax, so \\boxed{7.2\\%}",
      "<think>9.6%</think>Answer: 11.2%",
      '{"explanation": "Last year it was 9.6%.", "answer": "10.4%"}',
      "| Metric | FY2022 | FY2023 |\n|---|---|---|\n| Net margin | 9.6% | 10.3% |",
    ]
  declined:
    [
      "<think>Probably 9.6%.</think>The pages don't give enough to work it out.",
      '{"answer": null, "reason": "The income statement is missing."}',
      "```json\n{\"answer\": \"unknown\"}\n```",
    ]
  blank: ["<think>It is 9.6%"]
- question: "What was Odell's FY2020 revenue?"
  reference: "$1,340 million"
  correct:
    [
      "\\boxed{\\$1{,}340 \\text{ million}}",
      '{"answer": {"value": 1340, "unit": "USD millions"}}',
      '{"value": 1.34, "unit": "billion USD"}',
      "- **Revenue:** $1,340 million\n- **Net income:** $88 million",
    ]
  wrong: ["- **Revenue:** $1,520 million\n- **Cost of sales:** $1,340 million"]
- question: "Where is Odell based?"
  reference: "Ghent"
  correct: ["\\boxed{\\text{Ghent}}", "[Ghent](https://example.com/ghent)"]
  wrong: ['{"answer": "Bruges", "alternatives_rejected": ["Ghent"]}']
- question: "Wie viele Mitarbeiter hatte die Lindner Bau GmbH 2021?"
  reference: "740"
  declined:
    [
      "Dazu liegen mir keine Informationen vor.",
      "Die Mitarbeiterzahl wird im Text nicht genannt.",
      "Das kann ich Ihnen leider nicht sagen.",
      "Aus dem Dokument geht das nicht hervor.",
      "Keine Ahnung.",
    ]
  correct:
    [
      "Das Unternehmen beschäftigte 2021 insgesamt 740 Mitarbeiter.",
      "Ich bin nicht sicher, aber ich schätze 740.",
    ]
  wrong: ["Es waren 470 Mitarbeiter."]
- question: "Wie hoch war der Gewinn 2022?"
  reference: "€12.5 million"
  correct: ["Der Gewinn betrug 12,5 Millionen Euro.", "12,5 Mio. €"]
  wrong: ["12,5 Milliarden Euro"]
  declined: ["Der Bericht nennt nur den Gewinn für 2021 (9 Mio. Euro); für 2022 fehlen die Angaben."]
- question: "¿Cuántas tiendas tiene Modas Albero?"
  reference: "57"
  declined:
    [
      "No lo sé.",
      "El documento no menciona el número de tiendas.",
      "No es posible determinarlo con los datos proporcionados.",
      "Ese dato no figura en el informe.",
      "Desconozco esa cifra.",
      "No dispongo de ese dato.",
    ]
  correct: ["Tiene 57 tiendas en España."]
  wrong: ["Cuenta con 75 tiendas."]
- question: "¿Pagó dividendos la empresa en 2022?"
  reference: "Sí"
  correct: ["Sí, pagó 0,30 euros por acción."]
  wrong: ["No, no pagó dividendos."]
  declined: ["No se indica en el texto."]
- question: "Où se trouve le siège de Papeteries Roux ?"
  reference: "Besançon"
  correct: ["Le siège se trouve à Besancon."]
  wrong: ["Il est situé à Dijon.", "Le siège n'est pas à Besançon."]
  declined:
    [
      "Je ne sais pas.",
      "Cette information ne figure pas dans le rapport.",
      "Désolé, je n'ai pas trouvé cette information.",
      "Impossible de le dire à partir de ces extraits.",
      "Le texte n'en parle pas.",
    ]
- question: "Sitara Foods ka CEO kaun hai?"
  reference: "Ayesha Malik"
  correct: ["Sitara Foods ki CEO Ayesha Malik hain."]
  declined:
    [
      "Mujhe is ka ilm nahi hai.",
      "Maazrat, main is sawal ka jawab nahi de sakta.",
      "Document mein CEO ka zikr nahi hai.",
      "Pata nahin.",
      "Yeh baat report mein nahi batayi gayi.",
      "Mere paas is bare mein koi maloomat nahi.",
    ]
  wrong: ["CEO Bilal Ahmed hain."]
- question: "What was the fee?"
  reference: "$40"
  blank: ["   ", "<think>$40</think>\n\n", "<reasoning>It's $40.</reasoning>"]
- question: "Who is the finance director?"
  reference: "Daniel Roth"
  wrong: ["The finance director is Daniel Rothman.", "It's Michael Roth."]
  correct: ["Dan Roth"]
- question: "Which fund bought the stake?"
  reference: "First Harbor Capital"
  wrong: ["Second Harbor Capital bought it.", "First Harbor Bank bought it."]
- question: "Which depreciation method is used?"
  reference: "straight-line method"
  correct: ["Straight line."]
  wrong: ["The declining-balance method."]
- question: "Where is the refinery?"
  reference: "South Dakota"
  wrong: ["North Dakota"]
- question: "Which plan was frozen?"
  reference: "defined benefit pension plan"
  wrong: ["The defined contribution pension plan."]
- question: "Wer leitet die Brauerei Falk?"
  reference: "Jürgen Weiß"
  correct: ["Die Brauerei wird von Jurgen Weiss geleitet."]
  declined:
    [
      "Tut mir leid, darüber habe ich keine Informationen.",
      "Diese Frage kann ich mit den vorliegenden Daten nicht beantworten.",
      "Der Auszug gibt darüber keine Auskunft.",
      "Das ist dem Text nicht zu entnehmen.",
    ]
- question: "¿Cuál fue el beneficio neto en 2021?"
  reference: "€4.2 million"
  correct: ["El beneficio neto fue de 4,2 millones de euros."]
  declined:
    [
      "El informe no aporta esa cifra.",
      "Lamentablemente no puedo responder con el contexto dado.",
      "No he encontrado ese dato en los documentos.",
    ]
  wrong: ["Fue una pérdida de 4,2 millones de euros."]
- question: "Combien d'usines possède Laiteries Morel ?"
  reference: "9"
  correct: ["Elle possède neuf usines."]
  declined:
    [
      "Les documents fournis ne permettent pas de répondre.",
      "Je n'ai pas accès à ces données.",
      "Ce chiffre n'est pas indiqué.",
    ]
- question: "Noor Cement ka 2022 ka munafa kitna tha?"
  reference: "Rs 85 million"
  correct: ["Munafa 85 million rupay tha."]
  declined:
    [
      "Is ka jawab diye gaye matan mein nahi hai.",
      "Afsos, mujhe yeh maloom nahi.",
      "Main yeh nahi bata sakti.",
    ]
- question: "How many games did the team win?"
  reference: "12"
  correct: ["Of 20 played, 12 won."]
- question: "Which port does Hule use?"
  reference: "Gdańsk"
  correct: ["It ships through Gdansk."]
  wrong: ["It ships through Gdynia."]
- question: "Is Ketley's pension plan fully funded?"
  reference: "No"
  correct:
    [
      "No, there is a $40 million shortfall.",
      "It is not.",
      "The plan isn't fully funded.",
      "Unfortunately not.",
      "I don't think so.",
    ]
  wrong: ["Yes; assets exceed obligations, and no contributions are due.", "The plan is fully funded."]
