import { useState } from 'react';
import type { Figures, MetricInfo, RunSnapshot } from '../../engine/profile';
import { HazardIcon } from '../controls/HazardIcon';
import { Prose } from '../controls/Prose';
import { formatTime } from '../views/timeline/time-scale';
import { formatCount } from '../wording';
import { ComparedTimeline, spanOf } from './ComparedTimeline';
import { BasisMark, Meter, Verdict } from './parts';
import './profile.css';

interface Props {
  readonly a: RunSnapshot;
  readonly b: RunSnapshot;
}

/** Nearer than this, two figures are called the same. */
const SAME = 1.005;

const HUES = {
  Time: undefined,
  Launch: 'device',
  Global: 'global',
  Shared: 'shared',
  Constant: 'constant',
  Atomics: 'global',
  Lanes: 'device',
  Arithmetic: 'device',
  Bus: 'global',
} as const;

function changeOf(from: number, to: number, { unit }: Pick<MetricInfo, 'unit'>): string | undefined {
  const factor = Math.max(from, to) / Math.min(from, to);
  if (from === to || factor < SAME) return undefined;
  if (factor === Infinity) return to === 0 ? 'gone' : 'new';
  const [down, up] =
    unit === 'ns' ? ['faster', 'slower'] : unit === 'count' ? ['fewer', 'more'] : ['lower', 'higher'];
  return `${factor >= 100 ? formatCount(Math.round(factor)) : factor.toPrecision(factor < 2 || factor >= 10 ? 3 : 2)}× ${to < from ? down : up}`;
}

function summaryOf({ a, b }: Props) {
  const kernelNs = ({ profile }: RunSnapshot) => profile.figures.kernelNs?.value ?? 0;
  const say = (from: number, to: number) => changeOf(from, to, { unit: 'ns' }) ?? 'as fast';
  const both = kernelNs(a) > 0 && kernelNs(b) > 0;
  return [
    { text: 'From its first GPU work to its last, B is ' },
    { text: say(spanOf(a), spanOf(b)), style: 'strong' as const },
    ...(both
      ? [
          { text: '. Its kernels alone are ' },
          { text: say(kernelNs(a), kernelNs(b)), style: 'strong' as const, hue: 'device' as const },
        ]
      : []),
    { text: '.' },
  ];
}

function RunRow({
  letter,
  run,
  fullNs,
}: {
  readonly letter: string;
  readonly run: RunSnapshot;
  readonly fullNs: number;
}) {
  return (
    <section className="p-run" aria-label={`Run ${letter}`}>
      <header className="p-title">
        <h2>
          <span className="p-letter">{letter}</span> {run.label}{' '}
          <span className="muted">{run.profile.gpu.name}</span>
        </h2>
        <strong data-span-ns={spanOf(run)}>{formatTime(spanOf(run))}</strong>
      </header>
      {run.trouble && (
        <p className="p-trouble">
          <HazardIcon size={14} /> <Prose text={run.trouble} />
        </p>
      )}
      <ComparedTimeline run={run} fullNs={fullNs} />
    </section>
  );
}

function Scope({
  letter,
  run,
  value,
  onChange,
}: {
  readonly letter: string;
  readonly run: RunSnapshot;
  readonly value: string;
  readonly onChange: (name: string) => void;
}) {
  return (
    <>
      <span className="p-letter">{letter}</span>{' '}
      <select
        aria-label={`Counts of run ${letter}`}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        <option value="">Whole program</option>
        {run.profile.kernels.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </>
  );
}

function figuresIn({ profile }: RunSnapshot, kernel: string): Figures {
  return (profile.kernels.find(({ name }) => name === kernel) ?? profile).figures;
}

function Counts({ a, b }: Props) {
  const [[ofA, ofB], setScopes] = useState(['', '']);
  const [unchanged, setUnchanged] = useState(false);
  const [left, right] = [figuresIn(a, ofA), figuresIn(b, ofB)];
  const rows = Object.entries(b.profile.metrics).flatMap(([name, metric]) => {
    const [from, to] = [left[name]?.value ?? 0, right[name]?.value ?? 0];
    return metric.minor || from + to === 0
      ? []
      : [{ name, metric, from, to, change: changeOf(from, to, metric) }];
  });
  const same = rows.filter(({ change }) => !change).length;
  const chooseA = (name: string) =>
    setScopes([name, name === '' || b.profile.kernels.some((kernel) => kernel.name === name) ? name : ofB]);
  return (
    <section className="p-section" aria-label="Counts of both runs">
      <div className="p-scroll" tabIndex={0} role="group" aria-label="Counts side by side">
        <table className="p-table p-compared">
          <thead>
            <tr>
              <th>Figure</th>
              <th>
                <Scope letter="A" run={a} value={ofA} onChange={chooseA} />
              </th>
              <th>
                <Scope letter="B" run={b} value={ofB} onChange={(name) => setScopes([ofA, name])} />
              </th>
              <td />
              <th>B against A</th>
            </tr>
          </thead>
          <tbody>
            {rows
              .filter(({ change }) => change ?? unchanged)
              .map(({ name, metric, from, to, change }) => (
                <tr key={name} data-metric={name}>
                  <th scope="row" title={metric.nsight}>
                    {metric.label} <BasisMark basis={metric.basis} />
                  </th>
                  <td>{left[name]?.text ?? '–'}</td>
                  <td>{right[name]?.text ?? '–'}</td>
                  <td className="p-pair">
                    <Meter share={from / Math.max(from, to)} hue={HUES[metric.group]} look="pale" />
                    <Meter share={to / Math.max(from, to)} hue={HUES[metric.group]} />
                  </td>
                  <td className={change ? undefined : 'muted'}>{change ?? 'the same'}</td>
                </tr>
              ))}
          </tbody>
        </table>
      </div>
      {same > 0 && (
        <button className="text-button p-more" onClick={() => setUnchanged(!unchanged)}>
          {unchanged ? 'Hide' : 'Show'} the {same} that {same === 1 ? 'is' : 'are'} the same
        </button>
      )}
    </section>
  );
}

/** Two runs: their timelines on one scale, and their figures side by side. */
export function Comparison({ a, b }: Props) {
  const fullNs = Math.max(1, spanOf(a), spanOf(b));
  return (
    <div className="p-comparison">
      <Verdict sentence={summaryOf({ a, b })} />
      <RunRow letter="A" run={a} fullNs={fullNs} />
      <RunRow letter="B" run={b} fullNs={fullNs} />
      <Counts a={a} b={b} />
    </div>
  );
}
