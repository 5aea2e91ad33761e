import type { SidedFunction, SidedLine } from '../../../engine/scene/code/types';
import type { Side } from '../../../ir/module';
import { Intro, Nothing } from './Intro';
import type { PaneProps } from './props';
import { SIDES } from './words';

const SENTENCES: Record<SidedFunction['kind'], string> = {
  both: 'is compiled twice, once from each of these texts. The choice is made when compiling, not when running.',
  kernel: 'is compiled for the GPU. The host gets only a stub of the same name, which sends the launch.',
  device: 'is compiled for the GPU alone.',
  host: 'is compiled for the CPU alone.',
  variable: '',
};

const FATES: Record<Side, string> = {
  host: 'The host compiler, such as g++, turns this into the executable’s CPU code.',
  device: 'This becomes PTX and machine code, which travel in the fat binary.',
};

const differs = ({ lines }: SidedFunction) => lines.some(({ host, device }) => host !== device);

function stateOf(line: SidedLine, side: Side): 'kept' | 'own' | 'cut' | 'directive' {
  if (line[side] !== undefined) return line.host === line.device ? 'kept' : 'own';
  return /^\s*(#|\/[/*]|\*|$)/.test(line.source) ? 'directive' : 'cut';
}

function Column({
  fn,
  side,
  arch,
  line: current,
}: {
  fn: SidedFunction;
  side: Side;
  arch: number;
  line?: number;
}) {
  const compiled = fn.kind === 'both' || (fn.kind === 'host') === (side === 'host');
  const indent = Math.min(...fn.lines.flatMap(({ source }) => (source.trim() ? source.search(/\S/) : [])));
  const dedented = (text: string) => text.slice(Math.min(indent, Math.max(0, text.search(/\S/))));
  return (
    <section className={`c-region hue-${side}`} aria-label={`${SIDES[side]} pass`}>
      <h2>
        {SIDES[side]} pass{' '}
        <span className="muted">
          <code>__CUDA_ARCH__</code> {side === 'host' ? 'is not defined' : `is ${arch}`}
        </span>
      </h2>
      {compiled ? (
        <div className="c-lines" data-short={fn.lines.length <= 14}>
          {fn.lines.map((line) => {
            const state = stateOf(line, side);
            const Text = state === 'cut' ? 'del' : 'code';
            return (
              <div key={line.line} data-state={state} aria-current={line.line === current && 'step'}>
                <span>{line.line}</span>
                <Text>{dedented(line[side] ?? line.source)}</Text>
              </div>
            );
          })}
        </div>
      ) : (
        <p className="muted">
          No code is made from its body here. Mark {fn.kind === 'kernel' ? 'a function' : 'it'}{' '}
          <code>__host__ __device__</code> to get a copy on each side.
        </p>
      )}
      {compiled && <footer>{FATES[side]}</footer>}
    </section>
  );
}

/** A function after preprocessing, once for each side. */
export function SidesPane({ outline: { functions, arch }, code, chosen, onChoose }: PaneProps) {
  const at = code?.running;
  const holdsStep = ({ file, lines }: SidedFunction) =>
    file === at?.file && lines.some(({ line }) => line === at.line);
  const both = functions.filter(({ kind }) => kind === 'both');
  const fn =
    functions.find(({ name }) => name === chosen) ??
    both.find(holdsStep) ??
    both.find(differs) ??
    both.at(0) ??
    functions.find(({ kind }) => kind === 'kernel') ??
    functions.at(0);
  if (!fn)
    return (
      <Nothing title="No functions to show">
        Each one appears here as the host pass and the device pass see it.
      </Nothing>
    );
  return (
    <>
      <Intro
        choice={{
          label: 'Function',
          value: fn.name,
          names: [...new Set(functions.map(({ name }) => name))],
          onChoose,
        }}
      >
        <code>{fn.name}</code> {SENTENCES[fn.kind]}
      </Intro>
      <div className="c-columns" data-kind={fn.kind}>
        {(['host', 'device'] as const).map((side) => (
          <Column
            key={side}
            fn={fn}
            side={side}
            arch={arch}
            line={at?.side === side && holdsStep(fn) ? at.line : undefined}
          />
        ))}
      </div>
    </>
  );
}
