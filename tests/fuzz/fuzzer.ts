// Damages the conformance programs as typing would, and reports any that the compiler or the editor cannot take.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { createAssistant } from '../../src/compiler/assist';
import { compile } from '../../src/compiler/compile';
import { headerLibrary } from '../../src/headers';

/** Far beyond any honest compile, even on a busy machine. */
const HANG_MS = 20_000;
/** Of one program, so that its headers are read once. */
const CASES_IN_A_ROW = 10;
const PIECE = /\w+|"(?:\\.|[^"\n])*"|\/\/.*|\s+|<<<|>>>|::|->|[^]/g;
const STRANGERS =
  `( ) [ ] { } < > <<< >>> ; , . -> :: * & = ... ? : ~ " ' /* # \\ “ 0 -1 1e999 0x 99999999999 auto void const
  struct template typename operator sizeof decltype this new delete return case goto virtual static friend using
  constexpr nullptr __global__ __device__ __shared__ threadIdx std:: [] () {} <>`.split(/\s+/);

export function readCorpus(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.cu'))
    .sort()
    .map((name) => ({ name, text: readFileSync(join(folder, name), 'utf8') }));
}

/** Gives whole numbers below a limit. */
function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  return (limit) => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** Each changes the pieces at an index. Swapping names and numbers keeps the syntax, and so reaches the later stages. */
const MUTATIONS = [
  (pieces, at) => pieces.splice(at),
  (pieces, at) => pieces.splice(at, 1),
  (pieces, at, below) => pieces.splice(at, 1 + below(12)),
  (pieces, at, below) => pieces.splice(at, below(2), ` ${STRANGERS[below(STRANGERS.length)]} `),
  (pieces, at, below) => pieces.splice(below(pieces.length), 0, ...pieces.slice(at, at + 1 + below(30))),
  (pieces, at) =>
    pieces.splice(
      at,
      Math.max(
        pieces.slice(at).findIndex((piece) => piece.includes('\n')),
        0,
      ),
    ),
  (pieces, at, below) => swapAlike(pieces, at, below, /^[a-z_]/i),
  (pieces, at, below) => swapAlike(pieces, at, below, /^[a-z_]/i),
  (pieces, at, below) => swapAlike(pieces, at, below, /^(?:\d|")/),
  (pieces, at, below) =>
    swapAlike(pieces, at, below, /^(?:int|float|double|char|long|bool|void|auto|unsigned)$/),
  (pieces, at, below) => swapAlike(pieces, at, below, /^[-+*/%&|^<>=.!~]$/),
  moveStatement,
  (pieces, at) => pieces.splice(...groupAfter(pieces, at, '(', ')')),
  (pieces, at, below) => swapGroup(pieces, at, below, '(', ')'),
  (pieces, at, below) => swapGroup(pieces, at, below, '{', '}'),
  (pieces, at, below) => swapGroup(pieces, at, below, '<', '>'),
];

function swapAlike(pieces, at, below, kind) {
  const alike = pieces.filter((piece) => kind.test(piece));
  const index = pieces.findIndex((piece, index) => index >= at && kind.test(piece));
  if (index >= 0) pieces[index] = alike[below(alike.length)];
}

/** The start and length of the next pair of brackets. */
function groupAfter(pieces, at, open, close) {
  const start = pieces.indexOf(open, at);
  let depth = 0;
  const length =
    pieces
      .slice(start)
      .findIndex((piece) => (depth += Number(piece === open) - Number(piece === close)) === 0) + 1;
  return start < 0 ? [0, 0] : [start, length];
}

function swapGroup(pieces, at, below, open, close) {
  const [start, length] = groupAfter(pieces, below(pieces.length), open, close);
  pieces.splice(...groupAfter(pieces, at, open, close), ...pieces.slice(start, start + length));
}

function moveStatement(pieces, at, below) {
  const after = (from) => pieces.indexOf(';', from) + 1;
  const start = after(at);
  const moved = pieces.splice(start, Math.max(after(start) - start, 0));
  pieces.splice(after(below(pieces.length)), 0, ...moved);
}

/** The same seed and corpus give the same case. */
export function makeCase(corpus, seed) {
  const below = seeded(seed);
  const { name, text } = corpus[seeded(Math.floor(seed / CASES_IN_A_ROW))(corpus.length)];
  const pieces = text.match(PIECE);
  let at = 0;
  for (let count = 1 + below(2) * below(4); count > 0; count--) {
    at = below(pieces.length);
    MUTATIONS[below(MUTATIONS.length)](pieces, at, below);
  }
  const before = pieces
    .slice(0, at + 1)
    .join('')
    .split('\n');
  const caret = { file: 'main.cu', line: before.length, column: before.at(-1).length + 1 };
  return { name, text: pieces.join(''), caret: below(4) === 0 ? caret : undefined };
}

function exercise({ text, caret }, headers) {
  const input = { files: [{ name: 'main.cu', text }] };
  const { diagnostics, module, files } = compile(input, headers);
  const internal = diagnostics.find(({ code }) => code === 'internal-error');
  if (internal) return `${internal.message}\n${internal.notes?.[0]?.text}`;
  if (!module === !diagnostics.some(({ severity }) => severity === 'error'))
    return 'a module or an error, not both';
  const lines = text.split('\n').length;
  const astray = diagnostics.find(
    ({ span }) => files[span.file].library || !(span.line >= 1 && span.line <= lines),
  );
  if (astray) return `${astray.code} points outside the program`;
  if (!caret) return undefined;
  const assistant = createAssistant(input, headers);
  for (const question of ['complete', 'signatureHelp', 'hover', 'definition']) assistant[question](caret);
  assistant.spaceTokens(caret.file);
  return undefined;
}

let headers = { ...headerLibrary };

/** What went wrong, if anything did. */
export function runCase(fuzzCase) {
  try {
    return runInNewContext('run()', { run: () => exercise(fuzzCase, headers) }, { timeout: HANG_MS });
  } catch (thrown) {
    // A new object drops whatever was cached when the work was cut short.
    headers = { ...headerLibrary };
    return thrown.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'a hang' : thrown.stack;
  }
}
