const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  EADDRINUSE: 'another program is using it',
};

/** The user's mistake, or the system's refusal: shown as one line, with no stack. */
export class UsageError extends Error {
  constructor(
    what: string,
    cause?: unknown,
    /** The files may be fine, but they are too large or too many. */
    readonly isLimit = false,
  ) {
    const known = cause instanceof Error && 'code' in cause ? REASONS[String(cause.code)] : undefined;
    super(cause instanceof Error ? `${what}: ${known ?? cause.message}` : what);
  }
}
