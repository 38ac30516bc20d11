/** A fault that the person at the terminal can mend. Its message is one sentence, shown without a trace. */
export class OperatorError extends Error {
  override readonly name = 'OperatorError';
}
