import { useMemo, useState } from 'react';
import type { MetricInfo, RunProfile } from '../../engine/profile';
import { HazardIcon } from '../controls/HazardIcon';
import { Prose } from '../controls/Prose';
import { breaksLock, replaceLine } from '../editor/extras';
import { notify, useStore } from '../store/state';
import { formatCount } from '../wording';
import {
  type Constant,
  constantsOf,
  lineWith,
  MOST_VALUES,
  parseValues,
  projectWith,
  suggestedValues,
} from './constants';
import { BasisMark } from './parts';
import { startSweep, stopSweep, type SweepPoint, useSweep } from './sweep';

const keyOf = ({ file, line }: Constant) => `${file} ${line}`;

function Form({ constants }: { readonly constants: readonly Constant[] }) {
  const running = useSweep((state) => state.running);
  const [chosen, setChosen] = useState(() => useSweep.getState().swept?.constant);
  const [typed, setTyped] = useState<string>();
  const constant = constants.find((each) => chosen && keyOf(each) === keyOf(chosen)) ?? constants[0];
  const text = typed ?? suggestedValues(constant).join(', ');
  const values = parseValues(text);
  return (
    <form
      className="p-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (running) return stopSweep();
        setTyped(text);
        if (values) void startSweep(constant, values);
      }}
    >
      <label>
        Run it with{' '}
        <select
          aria-label="Constant"
          value={keyOf(constant)}
          onChange={({ target }) => {
            setChosen(constants.find((each) => keyOf(each) === target.value));
            setTyped(undefined);
          }}
        >
          {constants.map((each) => (
            <option key={keyOf(each)} value={keyOf(each)}>
              {each.name} (line {each.line})
            </option>
          ))}
        </select>
      </label>
      <label className="p-values">
        set to{' '}
        <input
          className="field"
          aria-label="Values"
          aria-invalid={!values}
          value={text}
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
      <button className="button primary" disabled={!values && !running}>
        {running ? 'Stop' : 'Run each'}
      </button>
      {!values && <p role="alert">Give up to {MOST_VALUES} whole numbers, with commas between.</p>}
    </form>
  );
}

function adopt(constant: Constant, value: number): void {
  const { text } = projectWith(useStore.getState().project, constant, value).files[constant.file];
  if (breaksLock(constant.file, text)) notify(`Line ${constant.line} is locked in this exercise.`);
  else replaceLine(constant.file, constant.line, lineWith(constant, value));
}

interface ChartProps {
  readonly name: string;
  readonly points: readonly SweepPoint[];
  /** As the program now has it, if it still does. */
  readonly present?: Constant;
  readonly metrics: RunProfile['metrics'];
}

function Chart({ name, points, present, metrics }: ChartProps) {
  const [wanted, setWanted] = useState('kernelNs');
  const [kernel, setKernel] = useState('');
  const kernels = [
    ...new Set(points.flatMap(({ profile }) => profile?.kernels.map((each) => each.name) ?? [])),
  ];
  const figuresOf = ({ profile }: SweepPoint) =>
    (kernels.includes(kernel) ? profile?.kernels.find((each) => each.name === kernel) : profile)?.figures;
  const offered = Object.entries(metrics).filter(
    ([key, { minor }]) => !minor && points.some((point) => figuresOf(point)?.[key]?.value),
  );
  const [metric, info]: [string, MetricInfo?] = offered.find(([key]) => key === wanted) ??
    offered.at(0) ?? [wanted];
  const figures = points.map((point) => figuresOf(point)?.[metric]);
  const most = Math.max(...figures.map((figure) => figure?.value ?? 0));
  return (
    <section className="p-section" aria-label="Results">
      <header className="p-title">
        <div className="p-form">
          <select aria-label="Figure" value={metric} onChange={({ target }) => setWanted(target.value)}>
            {offered.map(([key, { label }]) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </select>
          {kernels.length > 1 && (
            <select aria-label="Kernel" value={kernel} onChange={({ target }) => setKernel(target.value)}>
              <option value="">Whole program</option>
              {kernels.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </select>
          )}
          {info && <BasisMark basis={info.basis} />}
        </div>
        {present && <span className="p-note">Click a bar to put its value in the code.</span>}
      </header>
      <div className="p-chart hue-device">
        {points.map(({ value, trouble, profile }, index) => (
          <button
            key={value}
            data-value={value}
            data-troubled={Boolean(trouble)}
            aria-pressed={value === present?.value}
            disabled={!present}
            onClick={() => present && adopt(present, value)}
          >
            <span className="p-column">
              <span className="p-number">
                {trouble && <HazardIcon size={12} />}{' '}
                {figures[index]?.text ?? (trouble || profile ? '' : '…')}
              </span>
              <span
                className="p-fill"
                style={{ height: `${(88 * (figures[index]?.value ?? 0)) / (most || 1)}%` }}
              />
            </span>
            <code>{formatCount(value)}</code>
          </button>
        ))}
      </div>
      <code className="p-axis">{name}</code>
      {points.map(
        ({ value, trouble }) =>
          trouble && (
            <p key={value} className="p-trouble">
              <HazardIcon size={14} />{' '}
              <code>
                {name} = {value}
              </code>
              . <Prose text={trouble} />
            </p>
          ),
      )}
    </section>
  );
}

export function SweepPage({ metrics }: { readonly metrics: RunProfile['metrics'] }) {
  const project = useStore((state) => state.project);
  const { swept, points } = useSweep();
  const constants = useMemo(() => constantsOf(project.files), [project.files]);
  const present = constants.find(
    (each) => swept && keyOf(each) === keyOf(swept.constant) && each.name === swept.constant.name,
  );
  const settingsOf = (of: typeof project, constant: Constant) =>
    JSON.stringify({ ...projectWith(of, constant, 0), title: '', inputFiles: of.inputFiles.length });
  const outdated =
    swept && (!present || settingsOf(project, present) !== settingsOf(swept.project, swept.constant));
  return (
    <>
      <section className="p-section" aria-label="Sweep">
        {constants.length > 0 ? (
          <Form constants={constants} />
        ) : (
          <p className="muted">
            A sweep runs the program with several values of one constant, and plots the result. Give the
            program one, such as <code>#define BLOCK 256</code>.
          </p>
        )}
        {outdated && <p className="p-note">The program has changed since these runs.</p>}
      </section>
      {swept && points.length > 0 && (
        <Chart name={swept.constant.name} points={points} present={present} metrics={metrics} />
      )}
    </>
  );
}
