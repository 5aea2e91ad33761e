import { Fragment } from 'react';
import type { Hue } from '../../analysis/narrate/sentence';
import type { ProgramPart, RunProfile } from '../../engine/profile';
import { formatTime } from '../views/timeline/time-scale';
import { formatCount } from '../wording';
import { BasisMark, Card, Meter, Verdict } from './parts';
import { chooseKernel } from './store';

const HUES: Record<ProgramPart, Hue> = {
  host: 'host',
  copies: 'global',
  launches: 'host',
  kernels: 'device',
  calls: 'host',
  handover: 'host',
};
const LOOKS = {
  launches: 'outlined',
  calls: 'outlined',
  handover: 'pale',
  host: 'solid',
  copies: 'solid',
  kernels: 'solid',
} as const;

function Times({ count = 1 }: { readonly count?: number }) {
  return count > 1 && <span className="muted"> × {formatCount(count)}</span>;
}

export function ProgramTime({ profile, chosen }: { readonly profile: RunProfile; readonly chosen?: string }) {
  const { program, kernels, verdict } = profile;
  const { totalNs, setupNs } = program;
  const shares = program.shares.toSorted(
    (a, b) => Number(a.part === 'kernels') - Number(b.part === 'kernels') || b.ns - a.ns,
  );
  const overlap = shares.reduce((sum, { ns }) => sum + ns, 0) > 1.05 * totalNs;
  return (
    <Card title="Where the time goes" Heading="h2" note={<BasisMark basis="modelled" />}>
      <Verdict sentence={verdict} />
      <div className="p-bars">
        {shares.map(({ part, label, ns, count }) => (
          <Fragment key={part}>
            <div className="p-bar" data-part={part}>
              <span>
                {label}
                <Times count={count} />
              </span>
              <Meter share={ns / totalNs} hue={HUES[part]} look={LOOKS[part]} />
              <span className="p-number">{formatTime(ns)}</span>
            </div>
            {part === 'kernels' && kernels.length > 1 && (
              <div className="p-kernels" role="group" aria-label="Kernels">
                {kernels.map(({ name, durationNs, launches }) => (
                  <button
                    key={name}
                    className="p-bar"
                    aria-pressed={name === chosen}
                    title={name}
                    onClick={() => chooseKernel(name)}
                  >
                    <span>
                      <code>{name}</code>
                      <Times count={launches} />
                    </span>
                    <Meter
                      share={durationNs / totalNs}
                      hue="device"
                      look={name === chosen ? 'solid' : 'pale'}
                    />
                    <span className="p-number">{formatTime(durationNs)}</span>
                  </button>
                ))}
              </div>
            )}
          </Fragment>
        ))}
      </div>
      <p className="p-note">
        {overlap && 'Some of these overlap. '}
        {setupNs > 0 && `Setting up CUDA takes ${formatTime(setupNs)} more, once.`}
      </p>
    </Card>
  );
}
