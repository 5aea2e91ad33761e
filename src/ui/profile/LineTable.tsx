import { useState } from 'react';
import type { Figures, KernelProfile, LineProfile, MetricGroup, RunProfile } from '../../engine/profile';
import { showInEditor } from '../store/files';
import { formatTime } from '../views/timeline/time-scale';
import { BasisMark, Meter } from './parts';

const GROUPS: readonly MetricGroup[] = [
  'Global',
  'Shared',
  'Constant',
  'Atomics',
  'Lanes',
  'Arithmetic',
  'Bus',
];

interface Props {
  readonly profile: RunProfile;
  readonly kernel?: KernelProfile;
}

/** The bus is the whole program's, since most of what crosses it does so outside kernels. */
function tableOf({ profile, kernel }: Props, group: MetricGroup) {
  const { lines, figures } = group === 'Bus' || !kernel ? profile : kernel;
  const has = (of: Figures, name: string) => Boolean(of[name]?.value);
  const all = Object.entries(profile.metrics).filter(
    ([name, metric]) => metric.group === group && !metric.minor && lines.some((line) => name in line.figures),
  );
  const rows = lines.filter((line) => all.some(([name]) => has(line.figures, name)));
  return { columns: all, rows, figures };
}

function Place({
  line: { file, line, text, fileName },
  named,
}: {
  readonly line: LineProfile;
  readonly named: boolean;
}) {
  return (
    <button
      title={`${fileName}:${line}  ${text}`}
      onClick={() => showInEditor({ file, line, column: 1, endLine: line, endColumn: 1 })}
    >
      <span className="muted">{named ? `${fileName}:${line}` : line}</span> <code>{text}</code>
    </button>
  );
}

export function LineTable(props: Props) {
  const [wanted, setWanted] = useState<MetricGroup>();
  const groups = GROUPS.filter((each) => tableOf(props, each).rows.length > 0);
  const group = groups.find((each) => each === wanted) ?? groups.at(0);
  if (!group) return null;
  const { columns, rows, figures } = tableOf(props, group);
  const named = new Set(rows.map(({ file }) => file)).size > 1;
  const cells = (of: Figures) =>
    columns.map(([name]) => (
      <td key={name} data-metric={name}>
        {of[name]?.value ? of[name].text : <span className="muted">{of[name] ? '0' : ''}</span>}
      </td>
    ));
  const known = columns.filter(([, { nsight }]) => nsight);
  return (
    <section className="p-section" aria-label="By line">
      <header className="p-title">
        <h3>
          By line <BasisMark basis="counted" />
        </h3>
        <div className="p-choices" role="group" aria-label="Counts">
          {groups.map((each) => (
            <button key={each} aria-pressed={each === group} onClick={() => setWanted(each)}>
              {each}
            </button>
          ))}
        </div>
      </header>
      <div className="p-scroll" tabIndex={0} role="group" aria-label={`${group} counts by line`}>
        <table className="p-table p-lines">
          <thead>
            <tr>
              <th>Line</th>
              <th>
                Time <BasisMark basis="modelled" />
              </th>
              {columns.map(([name, { label, nsight }]) => (
                <th key={name} title={nsight && `In Nsight Compute: ${nsight}`}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((line) => (
              <tr key={`${line.file} ${line.line}`} data-line={line.line}>
                <th scope="row">
                  <Place line={line} named={named} />
                </th>
                <td title={formatTime(line.ns)}>
                  <Meter share={line.heat} hue={group === 'Bus' ? 'global' : 'device'} />
                </td>
                {cells(line.figures)}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">{group === 'Bus' ? 'Whole program' : 'Whole kernel'}</th>
              <td />
              {cells(figures)}
            </tr>
          </tfoot>
        </table>
      </div>
      {known.length > 0 && (
        <>
          <h4 className="p-note">In Nsight Compute</h4>
          <dl className="p-nsight">
            {known.map(([name, { label, nsight }]) => (
              <div key={name}>
                <dt>{label}</dt>
                <dd>
                  <code>{nsight}</code>
                </dd>
              </div>
            ))}
          </dl>
        </>
      )}
      {(group === 'Lanes' || group === 'Arithmetic') && (
        <p className="p-note">
          Instructions and branches are counted as written. An optimising compiler leaves fewer, so Nsight
          Compute reports fewer.
        </p>
      )}
    </section>
  );
}
