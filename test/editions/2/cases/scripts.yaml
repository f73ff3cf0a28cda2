- reference: "245"
  correct:
    [
      "٢٤٥",
      "الإجابة هي ٢٤٥",
      "۲۴۵",
      "उत्तर २४५ है।",
      "মোট ২৪৫টি।",
      "๒๔๕ บาท",
      "２４５",
      "２４５個です。",
      "၂၄၅",
      "௨௪௫",
      "二百四十五",
      "答案是245。",
      "정답은 245입니다.",
      "Ответ: 245",
      "సమాధానం ౨౪౫",
    ]
  wrong: ["٢٥٤", "२४६", "২৪", "２４５０", "二百五十四", "245万"]
- question: 一共有多少人？
  reference: "35000"
  correct:
    ["3.5万", "3万5千", "共有3万5000人。", "三万五千人", "35,000人", "2万 + 1.5万 = 3.5万\n答：3.5万人"]
  wrong: ["3.5亿", "35万", "3万", "3.5"]
- reference: "120 million"
  correct:
    [
      "1.2亿",
      "1億2000万",
      "1억 2000만",
      "120 млн",
      "120 миллионов",
      "120 milioni",
      "120 milhões",
      "120 miljoen",
      "12 करोड़",
      "120 juta",
      "١٢٠ مليون",
      "120 triệu",
    ]
  wrong: ["120万", "120 млрд", "120 тыс.", "12 लाख", "120 miliardi"]
- question: 收入是多少万元？
  reference: "48"
  correct: ["48万元", "收入是48万元。"]
  wrong: ["49万元", "48亿元"]
- reference: "7万"
  correct: ["70000", "70,000", "7万"]
  wrong: ["7", "7000"]
- question: Quantos alunos há na escola?
  reference: "2350"
  correct: ["Há 2.350 alunos na escola.", "São 2350."]
  wrong: ["Há 2.530 alunos na escola."]
- question: Hoeveel boeken zijn er?
  reference: "12400"
  correct: ["Er zijn 12.400 boeken."]
  wrong: ["Er zijn 12,4 boeken."]
- question: Сколько всего книг?
  reference: "4810"
  correct: ["Всего 4 810 книг.", "4,81 тыс."]
  wrong: ["Всего 4 180 книг."]
- reference: "3.5"
  correct: ["٣٫٥", "३.५", "3,5"]
  wrong: ["٣٥"]
- question: "রিনার ৫টি বাক্স আছে, প্রতিটিতে ৬টি কলম। মোট কয়টি কলম?"
  reference: "30"
  correct: ["রিনার ৫টি বাক্স আছে। ৫ × ৬ = ৩০। মোট ৩০টি কলম।"]
  wrong: ["৫ × ৬ = ৩০। ৩০ + ৫ = ৩৫।"]
