/** The cause of a pause that the next command recorded afterwards, as after a kill. */
export const ABRUPT_STOP = 'abrupt-stop';
