import { compile } from '../../src/compiler/compile';
import { headerLibrary } from '../../src/headers';
import { System } from '../../src/runtime/system';

const MOST_INSTRUCTIONS = 200_000_000;

export function build(source) {
  const { module, diagnostics } = compile({ files: [{ name: 'main.cu', text: source }] }, headerLibrary);
  if (!module) throw new Error(diagnostics.map(({ span, message }) => `${span.line}: ${message}`).join('\n'));
  return { module, diagnostics };
}

export function start(module, options = {}) {
  const system = new System(module, options);
  system.provideInput(null);
  return system;
}

export function results(system) {
  const printed = (stream) =>
    system.output.entries.flatMap((chunk) => (chunk.stream === stream ? [chunk.text] : [])).join('');
  return {
    ...system.outcome,
    stdout: printed('stdout'),
    stderr: printed('stderr'),
    findings: system.machine.state.findings.map(({ kind }) => kind),
    evidence: system.machine.state.findings.map(({ evidence }) => evidence),
    timeline: system.timeline.entries,
    launches: system.launchesInOrder(),
  };
}

/** Runs `body` as `main`, after `declarations`. */
export function runMain(body, declarations = '', options = {}) {
  const { module, diagnostics } = build(`${declarations}\nint main() {\n${body}\n}`);
  const system = start(module, options);
  // A large copy pauses the run by itself.
  while (!system.outcome && system.machine.state.instructions < MOST_INSTRUCTIONS) {
    system.machine.instructionLimit = MOST_INSTRUCTIONS;
    system.run();
  }
  return { ...results(system), warnings: diagnostics.map(({ message }) => message) };
}

/** `SHOW(call)` prints a status's name. `now()` is the host's clock in microseconds. `wait` is a slow kernel. */
export const HELPERS = `
#define SHOW(call) printf("%s\\n", cudaGetErrorName(call) + 4)
double now() { timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_sec * 1e6 + t.tv_nsec / 1e3; }
__global__ void empty() {}
__global__ void wait(int milliseconds) { while (milliseconds--) __nanosleep(1000000); }
__global__ void set(int *p, int value) { p[threadIdx.x] = value; }
`;

export const lines = (text) => text.trimEnd().split('\n');
export const numbers = (text) => text.trim().split(/\s+/).map(Number);
