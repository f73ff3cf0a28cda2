// What the scripted server says. No model is behind it.

/** @param {number} n */
export const revenue = (n) => (1000 + ((n * 7919) % 90_000)).toLocaleString('en');

/**
 * About 500 characters, right, wrong or declining. No two are alike, so nothing that is remembered of one serves another.
 * @param {number} company @param {number} call
 */
export function explain(company, call) {
  const pick = (company * 31 + call * 17 + ((company * call) % 7)) % 10;
  const figure = revenue(pick < 4 ? company + call : company);
  const finding =
    pick < 2
      ? 'The record does not say what the revenue was.'
      : `${pick % 2 ? 'Its revenue in 2025 was' : 'The company reported revenue of'} $${figure} million.`;
  return [
    `I read the record for company ${company}, which describes a maker of valves, and looked for its annual results.`,
    `The relevant passage is filed under note ${call}, beside a short account of the business and its main markets.`,
    'Companies of this kind usually report sales net of returns and discounts, and recognise them on delivery.',
    finding,
    'Readers who need more detail should consult the audited statements, where the accounting policies are set out in full.',
  ].join(' ');
}
