// Damages text as typing would.
const PIECE = /\w+|"(?:\\.|[^"\n])*"|\/\/.*|\s+|<<<|>>>|::|->|[^]/g;
const STRANGERS =
  `( ) [ ] { } < > <<< >>> ; , . -> :: * & = ... ? : ~ " ' /* # \\ “ 0 -1 1e999 0x 99999999999 auto void const
  struct template typename operator sizeof decltype this new delete return case goto virtual static friend using
  constexpr nullptr __global__ __device__ __shared__ threadIdx std:: [] () {} <>`.split(/\s+/);

/** Gives whole numbers below a limit. */
export function seeded(seed) {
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

/** Gives the damaged text, and what comes before the last change. */
export function mutate(text, below, piece = PIECE) {
  const pieces = text.match(piece);
  let at = 0;
  for (let count = 1 + below(2) * below(4); count > 0; count--) {
    at = below(pieces.length);
    MUTATIONS[below(MUTATIONS.length)](pieces, at, below);
  }
  return { text: pieces.join(''), before: pieces.slice(0, at + 1).join('') };
}
