/** The backend failed or did not answer. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
  /** True for a commit whose answer never came: it may have landed, or may yet. */
  readonly mayHaveCommitted: boolean;

  constructor(message: string, options: { cause?: unknown; mayHaveCommitted?: boolean } = {}) {
    super(message, { cause: options.cause });
    this.mayHaveCommitted = options.mayHaveCommitted ?? false;
  }
}

/** What is stored does not fit its collection. It is left as it is, for a person to look at. */
export class InvalidDocumentError extends Error {
  override readonly name = 'InvalidDocumentError';
}
