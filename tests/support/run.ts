import { buildReport, compileProgram, Session, startSession } from '../../src/engine';

// WARPWALK_TIER=always or never forces a tier on every run. Compiled code takes no launch while it interleaves.
const tier = process.env.WARPWALK_TIER;
const FORCED = tier === 'always' ? { tier, interleavedTurns: 0 } : { tier };

/** `source` is one file's text, or an object from names to texts. */
export function compileSource(source, options = {}) {
  const texts = typeof source === 'string' ? { 'main.cu': source } : source;
  return compileProgram({ files: Object.entries(texts).map(([name, text]) => ({ name, text })), ...options });
}

/** A session at its start, with `stdin` queued. Other options are the session's. */
export function start(source, { stdin = '', ...options } = {}) {
  const { module, diagnostics } = compileSource(source);
  if (!module)
    throw new Error(diagnostics.map(({ span, message }) => `line ${span.line}: ${message}`).join('\n'));
  return withInput(new Session(module, options), stdin);
}

export function finish(session) {
  while (session.advance().state === 'running');
  return session;
}

/** Compiles and runs a program to its end, and gives the report. */
export function run(source, { stdin = '', ...options } = {}) {
  const compilation = compileSource(source);
  const started =
    compilation.module && startSession(compilation.module, { rewindable: false, ...FORCED, ...options });
  if (started instanceof Session) {
    const report = buildReport(compilation, finish(withInput(started, stdin)));
    started.release();
    return report;
  }
  return buildReport({
    ...compilation,
    diagnostics: [...compilation.diagnostics, ...(started ? [started] : [])],
  });
}

function withInput(session, stdin) {
  session.provideInput(stdin);
  session.provideInput(null);
  return session;
}
