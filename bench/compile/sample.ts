// One process's worth of the benchmark: a cold compile, then one compile after each of some keystrokes.
import { compile } from '../../src/compiler/compile';
import { headerLibrary } from '../../src/headers';
import program from './homework.cu?raw';

const MESSAGE = 'All kernels are done';
const STATEMENT = 'float mean = sum / n';
const BEFORE = '    return 0;\n}\n';

const prefixesOf = (text: string) => [...text].map((_, index) => text.slice(0, index + 1));

/** In milliseconds by `now`. */
export function sample(now = () => performance.now()) {
  function timeWith(line: string, compiles: boolean): number {
    const text = program.replace(BEFORE, `    ${line}\n${BEFORE}`);
    const started = now();
    const { module } = compile({ files: [{ name: 'homework.cu', text }] }, headerLibrary);
    const ms = now() - started;
    if (compiles !== (module !== undefined)) throw new Error(`The line "${line}" had the wrong effect.`);
    return ms;
  }

  return {
    cold: [timeWith('', true)],
    valid: prefixesOf(MESSAGE).map((typed) => timeWith(`std::cout << "${typed}";`, true)),
    halfTyped: prefixesOf(STATEMENT).map((typed) => timeWith(typed, false)),
  };
}
