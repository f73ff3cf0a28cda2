- reference: '\frac{2}{3}'
  correct:
    [
      "2/3",
      '$\dfrac23$',
      '\boxed{\tfrac{4}{6}}',
      '\boxed{0.\overline{6}}',
      'The probability is $\frac{2}{3}$.',
      "0.6667",
      '$p = \frac{2}{3}$',
      '$\left( \frac{2}{3} \right)$',
      '$\frac{2}{3} \text{ metres}$',
      'Final Answer: The final answer is $\frac{2}{3}$. I hope it is correct.',
      "⅔",
      "0.666...",
      '$x = 1 - 1/3 = 2/3 \approx 0.7$',
    ]
  wrong:
    [
      '\boxed{\frac{3}{2}}',
      '\boxed{-\frac{2}{3}}',
      "0.7",
      '\boxed{\frac{2}{3}\pi}',
      '\boxed{\frac{1}{3}} or \boxed{\frac{2}{3}}',
      "It is not 2/3 but 3/4.",
      "2",
    ]
  declined: ["I cannot work this out."]
- reference: '$4\sqrt{3}$'
  correct:
    [
      '\boxed{\sqrt{48}}',
      "4√3",
      "4*sqrt(3)",
      '\boxed{\frac{12}{\sqrt3}}',
      'The side is $4\sqrt{3}$ cm.',
      '\boxed{4\sqrt{3} \text{ cm}^2}',
      "So the length is 4√3, or about 6.93.",
      '\boxed{4 \cdot 3^{1/2}}',
    ]
  wrong: ["4", '\boxed{3\sqrt{4}}', '\boxed{4\sqrt[3]{3}}', '\boxed{4+\sqrt{3}}', "7", '\boxed{\pm 4\sqrt3}']
- reference: '\frac{3\pi}{4}'
  correct: ["3π/4", '\boxed{\frac34\pi}', "0.75*pi", 'The angle is \( \theta = \frac{3\pi}{4} \).']
  wrong: ['\boxed{\frac{3}{4}}', '\boxed{\frac{3}{4\pi}}', '\boxed{\frac{\pi}{4}}']
- reference: "3 - 4i"
  correct: ['\boxed{-4i + 3}', '\boxed{(2-i)^2}', "z = 3 − 4i", '\boxed{\frac{25}{3+4i}}']
  wrong: ['\boxed{3+4i}', "3", '\boxed{4 - 3i}']
- reference: "a - b"
  correct: ["a-b", '\boxed{-b + a}', "It simplifies to a - b.", '\boxed{\frac{a^2-b^2}{a+b}}']
  wrong: ["a + b", "b - a", '\boxed{ab}', "The result is a + b.", '\boxed{|a-b|}']
- reference: "x^2 + 2x + 1"
  correct: ['\boxed{(x+1)^2}', "x² + 2x + 1", "1 + 2*x + x**2", '\boxed{f(x) = x^{2}+2x+1}']
  wrong: ['\boxed{(x-1)^2}', '\boxed{y^2+2y+1}', '\boxed{x^3+2x+1}']
- question: "Factor $x^2 - 9$."
  reference: "(x-3)(x+3)"
  correct: ['\boxed{(x+3)(x-3)}', "(3 + x)(x - 3)"]
  wrong: ['\boxed{x^2 - 9}', '\boxed{(x-3)^2}']
- reference: "(3, -2)"
  correct:
    [
      '\boxed{\left(3,-2\right)}',
      "(3.0, -2.0)",
      "The vertex is at (3, −2).",
      '\boxed{(x, y) = (3, -2)}',
      "x = 3, y = -2",
      '\boxed{\begin{pmatrix} 3 \\ -2 \end{pmatrix}}',
    ]
  wrong:
    [
      "(-2, 3)",
      "(3, 2)",
      '\boxed{(3, -2, 0)}',
      '\boxed{[3, -2]}',
      "3",
      "We start at (3, -2) and move left.\nThe answer is (1, -2).",
    ]
- question: Solve the inequality.
  reference: '(-\infty, 2] \cup (5, \infty)'
  correct:
    [
      '\boxed{(5,\infty)\cup(-\infty,2]}',
      "(-∞, 2] ∪ (5, +∞)",
      '\boxed{x \le 2 \text{ or } x > 5}',
      "x <= 2 or x > 5",
      "(-inf, 2] U (5, inf)",
      '\boxed{x \in (-\infty, 2] \cup (5, \infty)}',
    ]
  wrong: ['\boxed{(-\infty, 2) \cup (5, \infty)}', '\boxed{(-\infty, 2]}', '\boxed{(2, 5]}', "x < 2 or x > 5"]
- question: Find the range.
  reference: "[-1, 4)"
  correct: ['\boxed{-1 \leq y < 4}', "4 > y ≥ -1", "y >= -1 and y < 4", '\boxed{\{y \mid -1 \le y < 4\}}']
  wrong: ["[-1, 4]", "(-1, 4)", '\boxed{-1 < y \le 4}', "-1, 4"]
- reference: '$x \geq 7$'
  correct:
    ["Therefore $x >= 7$ is the solution.", '$7 \leq x$', '$-x \le -7$', '\boxed{[7, \infty)}', "x ≥ 7"]
  wrong: ["$x > 7$", '$x \leq 7$', "7", "$x = 7$", '$y \geq 7$']
- reference: '$x \neq 3$'
  correct: ["x != 3", '\boxed{(-\infty,3)\cup(3,\infty)}']
  wrong: ["x = 3", "3"]
- reference: '\{1, 2, 3\}'
  correct:
    [
      '\boxed{\{3, 2, 1\}}',
      "{2, 1, 3}",
      '\boxed{1, 2, 3}',
      "The roots are 1, 2 and 3.",
      '\boxed{1}, \boxed{2}, \text{ and } \boxed{3}',
      "x = 1, x = 2 or x = 3",
    ]
  wrong: ['\boxed{\{1, 2\}}', '\boxed{\{1,2,3,4\}}', '\boxed{\{1,2,-3\}}', "123"]
- question: Find all the roots.
  reference: '2 \pm \sqrt{3}'
  correct:
    [
      '\boxed{2+\sqrt3, 2-\sqrt3}',
      "x = 2 ± √3",
      '\boxed{\frac{4 \pm \sqrt{12}}{2}}',
      '$2-\sqrt{3}$ and $2+\sqrt{3}$',
    ]
  wrong: ['\boxed{2+\sqrt{3}}', '\boxed{-2 \pm \sqrt{3}}']
- question: List them in increasing order.
  reference: "2, 5, 11"
  correct: ['\boxed{2,5,11}', "They are 2, 5, and 11."]
  wrong: ['\boxed{5, 2, 11}', "2, 5", "2, 5, 11, 13"]
- reference: '\begin{pmatrix} 1 & -2 \\ 0 & \frac{1}{2} \end{pmatrix}'
  correct:
    [
      '\boxed{\begin{bmatrix}1&-2\\0&0.5\end{bmatrix}}',
      '$\left[\begin{array}{cc} 1 & -2 \\ 0 & 1/2 \\ \end{array}\right]$',
      "[[1, -2], [0, 0.5]]",
      '\boxed{\frac12\begin{pmatrix}2&-4\\0&1\end{pmatrix}}',
    ]
  wrong:
    [
      '\boxed{\begin{pmatrix}1&0\\-2&\frac12\end{pmatrix}}',
      '\boxed{\begin{pmatrix}1&2\\0&\frac12\end{pmatrix}}',
      '\boxed{\begin{pmatrix}1&-2\end{pmatrix}}',
    ]
- question: Differentiate x squared.
  reference: "2x"
  correct: ["2x", '\boxed{2x}', "The derivative is 2x."]
  wrong: ["2", '\boxed{2}']
- question: What is the interest coverage ratio?
  reference: "4x"
  correct: ["4", "4.0x", "About 4 times."]
  wrong: ["5x"]
- reference: "y = 2x + 3"
  correct:
    ['\boxed{2x - y + 3 = 0}', "y=3+2x", '\boxed{2x+3}', "The line is y = 2x + 3. It crosses the axis at 3."]
  wrong: ["y = 3x + 2", '\boxed{x = 2y + 3}', "y = -2x + 3", "3"]
- reference: "x = 5"
  correct: ["5", '\boxed{5}', "So x = 5.", '$x=\frac{10}{2}$', "The solution is 5."]
  wrong: ["x = -5", '\boxed{y = 5}', "x > 5", "50"]
- reference: "$2x + z = 1$"
  correct: ["$z = 1 - 2x$"]
  wrong: ["$1$", "$2x - z = 1$"]
- reference: "5"
  correct:
    [
      "$x = 5$",
      '\boxed{\sqrt{25}}',
      '\boxed{\frac{10}{2}}',
      '\boxed{5.00}',
      '\boxed{5 \text{ cm}}',
      '\boxed{\textbf{5}}',
      '\boxed{\log_2 32}',
      'Answer \( (4+1) \)',
      '\boxed{\$5}',
      '\boxed{5^\circ}',
      '\boxed{n=5}',
      '\boxed{05}',
    ]
  wrong:
    [
      '\boxed{5x}',
      '\boxed{5!}',
      '\boxed{5^2}',
      '\boxed{2^5}',
      '\boxed{\frac{1}{5}}',
      '\boxed{\sqrt{5}}',
      '\boxed{5i}',
      '\boxed{(5, 5)}',
      '\boxed{\pm 5}',
      '\boxed{x > 5}',
      "The value is 5√2.",
      "The answer is 5 + 3i.",
      '\boxed{5.001}',
      '\boxed{[5, \infty)}',
      'The area is $5\pi$ square units.',
    ]
- reference: '10\%'
  correct: ["10", "0.1", "10 percent", '\boxed{10\%}', '$\boxed{10}$ pct', '\boxed{\frac{1}{10}}', "$10$ %"]
  wrong: ['\boxed{0.1\%}', "100%", "1"]
- reference: "0.35"
  correct: ["35%", '\boxed{\frac{7}{20}}', ".35", '\boxed{35\%}', "0,35"]
  wrong: ["35", '\boxed{\frac{7}{21}}', "0.36"]
- reference: '32,\!500'
  correct:
    [
      "32500",
      '\boxed{32{,}500}',
      '\boxed{32\,500}',
      "32 500",
      '\boxed{3.25 \times 10^4}',
      '\boxed{\$32,\!500}',
    ]
  wrong: ["32.5", '\boxed{32,501}', "500"]
- reference: '45^\circ'
  correct: ["45", "45°", '\boxed{45^{\circ}}', "45 degrees", '\boxed{45 \text{ degrees}}']
  wrong: ['\boxed{135^\circ}', "-45"]
- reference: '2\frac{1}{4}'
  correct: ['\boxed{\frac{9}{4}}', "2.25", "2 1/4", "2¼"]
  wrong: ['\boxed{\frac{1}{2}}', '\boxed{\frac{21}{4}}']
- reference: "720"
  correct: ['\boxed{6!}', '\boxed{\binom{10}{3} \cdot 6}']
  wrong: ['\boxed{720!}', '\boxed{7!}']
- reference: "2^{100} - 1"
  correct: ['\boxed{4^{50}-1}', "1267650600228229401496703205375"]
  wrong: ['\boxed{2^{100}}', '\boxed{2^{99}}', "1267650600228229401496703205376"]
- question: Give the sum in base 5.
  reference: "1032_5"
  correct: ['\boxed{1032_{5}}', '\boxed{1032}', "1032₅"]
  wrong: ['\boxed{1032_6}', '\boxed{10325}', '\boxed{1033_5}']
- reference: '\text{odd}'
  correct: ['\boxed{\text{odd}}', "The function is odd.", '\boxed{odd}']
  wrong: ['\boxed{\text{even}}', "It is not odd."]
- reference: '\cot x'
  correct: ['\boxed{\frac{\cos x}{\sin x}}', "cot(x)"]
  wrong: ['\boxed{\tan x}', '\boxed{-\cot x}']
- reference: '2\ln 3'
  correct: ['\boxed{\ln 9}', "2 ln(3)"]
  wrong: ['\boxed{3\ln 2}', "2"]
- reference: '\frac{n(n+1)}{2}'
  correct: ['\boxed{\binom{n+1}{2}}', "(n^2+n)/2"]
  wrong: ['\boxed{\frac{n(n-1)}{2}}']
- reference: '12 \text{ cm}'
  correct: ['\boxed{12}', "12 cm", '\boxed{12\,\mathrm{cm}}', "0.12 m"]
  wrong: ['\boxed{12 \text{ km}}', '\boxed{13 \text{ cm}}']
- reference: '\infty'
  correct: ["∞", '\boxed{+\infty}', "The limit is infinity."]
  wrong: ['\boxed{-\infty}', "0"]
- reference: '\emptyset'
  correct: ['\boxed{\varnothing}', "∅", '\boxed{\{\}}']
  wrong: ['\boxed{\{0\}}', "0"]
- question: Find all ordered pairs.
  reference: "(1,2), (3,4)"
  correct: ['\boxed{(3,4), (1,2)}', "(1, 2) and (3, 4)"]
  wrong: ['\boxed{(2,1), (4,3)}', '\boxed{(1,2)}']
- question: "Simplify 3x + x."
  reference: "4x"
  correct: ['\boxed{4x}', "It is 4x.", "4*x"]
  wrong: ["4", "4y", '\boxed{4x^2}']
- reference: "0"
  correct: ["$x = 0$", '$x\approx0$']
  wrong: ["$a + 3z = 0$"]
- question: A third of a pie is eaten, and then half of the rest. What share of it is gone?
  reference: "2/3"
  correct: ["Two thirds.", "The answer is two-thirds.", "Two thirds of the pie is gone."]
  wrong: ["One third.", "A half.", "two"]
- question: What is the chance that a fair die shows an even number?
  reference: "0.5"
  correct: ["one half", "A half."]
  wrong: ["one sixth"]
- question: How many litres are left in the can?
  reference: "3"
  wrong: ["three quarters", "Three-fourths of a litre."]
- question: Mia has 75 cents in quarters. How many quarters has she?
  reference: "3"
  correct: ["She has three quarters."]
- question: What is the ratio of boys to girls?
  reference: "4:3"
  correct: ["4 to 3", "The ratio is 4 to 3."]
  wrong: ["3 to 4"]
