// The slips that students make, applied one at a time to a correct program.

const CALL = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
/** A statement that is only this call, bare or inside a checking macro. */
const statement = (name) =>
  new RegExp(String.raw`(?<=[;{})]\s*)(?:\w+\(\s*(?:${name})${CALL}\s*\)|(?:${name})${CALL});`, 'g');
const drop = () => ';';

/** `device` slips are made only in device code. */
const SLIPS = [
  {
    kind: 'barrier',
    pattern: statement(String.raw`__syncthreads|__syncwarp|__threadfence|\w+\.sync`),
    replace: drop,
  },
  { kind: 'sync', pattern: statement(String.raw`cuda\w+Synchronize|cudaStreamWaitEvent`), replace: drop },
  { kind: 'copy', pattern: statement(String.raw`cudaMem(?:cpy|set)\w*`), replace: drop },
  { kind: 'free', pattern: statement(String.raw`cudaFree\w*`), replace: drop },
  {
    kind: 'guard',
    device: true,
    pattern: /\bif \(\w+(?:\.\w)? >= [^()]+\) return;|\bif \(\w+(?:\.\w)? < [^()]+\)(?![^\n]*\n\s*else)/g,
    replace: (text) => (text.endsWith(';') ? ';' : 'if (true)'),
  },
  {
    kind: 'atomic',
    device: true,
    pattern: new RegExp(String.raw`\batomic(?:Add|Sub|Max|Min|Or)${CALL}`, 'g'),
    replace: (text) => {
      const [, name, pointer, value] = /^atomic(\w+)\(([^,]+),(.*)\)$/s.exec(text) ?? [];
      const updated = { Add: 'o + v', Sub: 'o - v', Max: 'o > v ? o : v', Min: 'o < v ? o : v', Or: 'o | v' }[
        name
      ];
      return `[](auto *p, auto v) { auto o = *p; *p = ${updated}; return o; }(${pointer},${value})`;
    },
  },
  {
    kind: 'bound',
    device: true,
    pattern: /(?<=\b(?:if \(|for \([^;]*; )[\w.]+ )(<|>=)(?= )/g,
    replace: (text) => (text === '<' ? '<=' : '>'),
  },
];

/** Whether the function that starts last before `offset`, at the margin, is for the device. */
function isDeviceCode(source, offset) {
  const heads = source.slice(0, offset).match(/^[A-Za-z_].*\(.*/gm) ?? [];
  return /__global__|__device__/.test(heads.at(-1) ?? '');
}

/** Up to `most` of each kind, spread evenly over the file. Lines keep their numbers. */
export function mutantsOf(source, most) {
  const code = source.replace(/\/\/.*/g, (comment) => ' '.repeat(comment.length));
  return SLIPS.flatMap(({ kind, pattern, replace, device }) => {
    const matches = [...code.matchAll(pattern)].filter(({ index }) => !device || isDeviceCode(code, index));
    const count = Math.min(most, matches.length);
    return Array.from({ length: count }, (_, nth) => {
      const { 0: text, index } = matches[Math.floor(((nth + 0.5) * matches.length) / count)];
      const changed = replace(text);
      const lostLines = '\n'.repeat(text.split('\n').length - changed.split('\n').length);
      const line = source.slice(0, index).split('\n').length;
      return {
        kind,
        line,
        text: source.slice(0, index) + changed + lostLines + source.slice(index + text.length),
      };
    });
  });
}
