// One process's worth of the benchmark: a cold compile, then one compile after each of some keystrokes.
import { readFileSync } from 'node:fs';
import { compile } from '../../src/compiler/compile';
import { headerLibrary } from '../../src/headers';
import program from './homework.cu?raw';

const TYPED = '    float scaled = sum / (n * n) + results[0].error;';
const BEFORE = '    return 0;\n}\n';

const threadCpuMs = () => parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e6;
const now = process.argv[2] === 'cpu' ? threadCpuMs : () => performance.now();

function timeCompile(text: string) {
  const started = now();
  const { module } = compile({ files: [{ name: 'homework.cu', text }] }, headerLibrary);
  return { ms: now() - started, valid: module !== undefined };
}

const withLine = (line: string) => program.replace(BEFORE, `${line}\n${BEFORE}`);

const cold = timeCompile(program);
const prefixes = [...TYPED].map((_, index) => TYPED.slice(0, index + 1));
const valid = prefixes.slice(0, 20).map((prefix) => timeCompile(withLine(`//${prefix}`)));
const halfTyped = prefixes.map((prefix) => timeCompile(withLine(prefix))).filter((each) => !each.valid);
if (!cold.valid) throw new Error('The benchmark program does not compile.');

console.log(JSON.stringify({ cold: [cold], valid, halfTyped }));
