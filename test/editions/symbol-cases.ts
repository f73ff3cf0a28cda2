/** Model-labelled: a reference, then answers that are right and answers that are wrong. */
const TABLE = [
  [
    'B♭ major',
    ['It is in B♭ major.', 'B-flat major', 'Bb major', '**B flat** major'],
    ['B major', 'B♯ major', 'E♭ major'],
  ],
  ['B-flat major', ['B♭ major'], ['B♯ major', 'E♭ major']],
  ['C major', ['C major ♪', 'C major, not C♯ major'], ['C♯ major', 'It is in C♭ major.']],
  ['F♯', ['F#', 'The note is F sharp.'], ['F', 'F♭', 'G♯']],
  ['B', ['B'], ['B♭']],
  ['♘f3', ['White plays ♘f3.', 'Nf3', '♞f3'], ['♗f3', 'f3', '♘f6']],
  ['♔', ['The king is ♔.'], ['♚', 'It is ♕.']],
  ['10♠', ['It is the 10♠.', '10♤'], ['10♥', '10', '9♠']],
  ['★★★', ['It has ★★★.', '⭐⭐⭐'], ['★★', '★★★★']],
  ['♀', ['The sign is ♀️.'], ['♂']],
  ['✓', ['The box shows ✓.'], ['✗']],
  ['→', ['It points →'], ['←']],
  ['Paris', ['★ Paris ★', 'Paris ✓', 'I ♥ Paris'], ['★ Lyon ★']],
  ['4', ['4★'], ['3★']],
  ['𐵐𐵡 ᲉΣ', ['𐵰𐶁 ᲊς', 'It is 𐵐𐵡 ᲉΣ.'], ['𐵑𐵢']],
];

export const SYMBOL_CASES = TABLE.flatMap(([reference, correct, wrong]) =>
  Object.entries({ correct, wrong }).flatMap(([label, responses]) =>
    responses.map((response) => ({ reference, response, label })),
  ),
);
