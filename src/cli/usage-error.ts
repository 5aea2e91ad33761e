/** The user's mistake, or the system's refusal: shown as one line, with no stack. */
export class UsageError extends Error {
  constructor(what: string, cause?: unknown) {
    super(cause instanceof Error ? `${what}: ${cause.message}` : what);
  }
}
