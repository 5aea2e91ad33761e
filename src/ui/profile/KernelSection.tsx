import type { KernelProfile, RunProfile } from '../../engine/profile';
import { formatTime } from '../views/timeline/time-scale';
import { formatCount } from '../wording';
import { Occupancy } from './Occupancy';
import { BasisMark, Card, Meter, Verdict } from './parts';
import { Roofline } from './Roofline';
import { chooseLaunch } from './store';
import { Traffic } from './Traffic';

function LaunchPicker({
  kernel: { listed, launches },
  launch,
}: {
  readonly kernel: KernelProfile;
  readonly launch?: number;
}) {
  const longestNs = Math.max(...listed.map(({ durationNs }) => durationNs));
  const describe = (index: number) =>
    `Launch ${index + 1}: ${listed[index].configuration}, ${formatTime(listed[index].durationNs)}`;
  return (
    <div className="p-launches hue-device">
      <select
        aria-label="Launch"
        value={launch ?? ''}
        onChange={({ target }) => chooseLaunch(target.value === '' ? undefined : Number(target.value))}
      >
        <option value="">All {formatCount(launches)} launches</option>
        {listed.map(({ id }, index) => (
          <option key={id} value={index}>
            {describe(index)}
          </option>
        ))}
      </select>
      <div className="p-launch-bars" aria-hidden>
        {listed.map(({ id, durationNs }, index) => (
          <span
            key={id}
            title={describe(index)}
            data-chosen={launch === undefined || launch === index}
            onClick={() => chooseLaunch(launch === index ? undefined : index)}
          >
            <span style={{ height: `${(100 * durationNs) / longestNs}%` }} />
          </span>
        ))}
      </div>
      {listed.length < launches && <span className="p-note">the first {formatCount(listed.length)}</span>}
    </div>
  );
}

function Parts({ kernel: { parts, bound, durationNs } }: { readonly kernel: KernelProfile }) {
  return (
    <Card title="If only one part mattered" note={<BasisMark basis="modelled" />}>
      <div className="p-bars">
        {parts.map(({ part, label, hue, ns }) => (
          <div key={part} className="p-bar" data-leads={part === bound}>
            <span>{label}</span>
            <Meter share={ns / durationNs} hue={hue} look={part === bound ? 'solid' : 'pale'} />
            <span className="p-number">{ns < 1 ? '< 1 ns' : formatTime(ns)}</span>
          </div>
        ))}
      </div>
      <p className="p-note">
        After starting up, the parts work side by side, so shortening any but the longest gains little.
      </p>
    </Card>
  );
}

interface Props {
  readonly profile: RunProfile;
  /** All of the kernel's launches, and what is shown: those, or the one that `launch` chooses. */
  readonly whole: KernelProfile;
  readonly kernel: KernelProfile;
  readonly launch?: number;
}

export function KernelSection({ profile, whole, kernel, launch }: Props) {
  const { name, configuration, durationNs, launches, listed } = kernel;
  const varied = listed.some((each) => each.configuration !== configuration);
  return (
    <section className="p-section" aria-label={`Kernel ${name}`}>
      <header className="p-title">
        <h2 className="hue-device">
          <code>{name}</code>{' '}
          <span className="muted">
            {varied && 'the longest is '}
            <code>{configuration}</code>
          </span>
        </h2>
        <span>
          <strong data-kernel-time>{formatTime(durationNs)}</strong>{' '}
          <span className="p-note">
            {launches > 1 && `${formatTime(durationNs / launches)} on average · `}
            <BasisMark basis="modelled" />
          </span>
        </span>
      </header>
      {whole.launches > 1 && <LaunchPicker kernel={whole} launch={launch} />}
      <Verdict sentence={kernel.verdict} />
      <div className="p-columns">
        <Parts kernel={kernel} />
        <Traffic kernel={kernel} />
        <Roofline profile={profile} kernel={kernel} />
        <Occupancy kernel={kernel} />
      </div>
    </section>
  );
}
