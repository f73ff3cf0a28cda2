/** The error of an imported row that its source did not grade, and what a check says of it. */
export const NOT_SCORED = { error: 'The source gave this row no grade.', found: 'was not scored' } as const;
