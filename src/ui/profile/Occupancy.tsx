import { useState } from 'react';
import type { KernelProfile, OccupancyProfile } from '../../engine/profile';
import { formatSize, plural } from '../wording';
import { BasisMark, Card, Meter } from './parts';
import { setRegisters } from './store';

const MOST_REGISTERS = 255;

const LIMITS = {
  warps: 'Warp slots',
  blocks: 'Block slots',
  registers: 'Registers',
  shared: 'Shared memory',
};
const HUES = { warps: 'device', blocks: 'device', registers: 'local', shared: 'shared' } as const;

function Slots({ occupancy }: { readonly occupancy: OccupancyProfile }) {
  const { blocksPerSm, residentBlocks, warpsPerBlock, mostWarps } = occupancy;
  const stateOf = (block: number) =>
    block < residentBlocks ? 'resident' : block < blocksPerSm ? 'free' : 'unusable';
  const label = `An SM holds ${plural(residentBlocks * warpsPerBlock, 'warp')} of this launch, has room for ${blocksPerSm * warpsPerBlock}, and has ${mostWarps} slots`;
  return (
    <div className="p-slots hue-device" role="img" aria-label={label} title={label}>
      {Array.from({ length: mostWarps }, (_, warp) => (
        <span
          key={warp}
          data-state={stateOf(Math.floor(warp / warpsPerBlock))}
          data-first={warp % warpsPerBlock === 0 && warpsPerBlock > 1}
        />
      ))}
    </div>
  );
}

export function RegistersField({
  kernel,
  registers,
  given,
}: {
  readonly kernel: string;
  readonly registers: number;
  readonly given: boolean;
}) {
  const [typed, setTyped] = useState<string>();
  const count = Number(typed);
  const valid =
    typed === undefined ||
    typed.trim() === '' ||
    (Number.isInteger(count) && count >= 1 && count <= MOST_REGISTERS);
  const apply = () => {
    if (typed === undefined || !valid) return;
    setRegisters(kernel, typed.trim() === '' ? undefined : count);
    setTyped(undefined);
  };
  return (
    <p className="p-registers">
      <label>
        Registers per thread{' '}
        <input
          className="field"
          inputMode="numeric"
          value={typed ?? registers}
          aria-invalid={!valid}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={apply}
          onKeyDown={({ key }) => key === 'Enter' && apply()}
        />
      </label>
      {!valid ? (
        <span role="alert">Give 1 to {MOST_REGISTERS}.</span>
      ) : given ? (
        <button className="text-button" onClick={() => setRegisters(kernel, undefined)}>
          Back to the estimate
        </button>
      ) : (
        <span className="p-note" title="nvcc -Xptxas -v prints the real figure">
          an estimate: type nvcc's figure
        </span>
      )}
    </p>
  );
}

export function Occupancy({
  kernel: { occupancy, figures, sourceName },
}: {
  readonly kernel: KernelProfile;
}) {
  const { blocksPerSm, residentBlocks, warpsPerBlock, mostWarps, bounds, limitedBy, sharedBytes, waves } =
    occupancy;
  const longest = Math.min(4 * blocksPerSm, Math.max(...bounds.map((bound) => bound.blocksPerSm)));
  const fill =
    residentBlocks < blocksPerSm
      ? `this launch puts only ${plural(residentBlocks, 'block')} on one`
      : waves > 1
        ? `the grid takes ${figures.waves?.text} waves`
        : 'the grid fits in one wave';
  return (
    <Card title="Occupancy" note={<BasisMark basis="modelled" />}>
      <p>
        <strong>{figures.occupancy?.text}</strong>: an SM has room for {blocksPerSm * warpsPerBlock} of{' '}
        {mostWarps} warps, and {fill}.
      </p>
      <Slots occupancy={occupancy} />
      <div className="p-bars">
        {bounds.map((bound) => (
          <div key={bound.limitedBy} className="p-bar" data-leads={bound.limitedBy === limitedBy}>
            <span>
              {LIMITS[bound.limitedBy]}
              {bound.limitedBy === 'shared' && <span className="muted"> {formatSize(sharedBytes)}</span>}
              {bound.limitedBy === limitedBy && <span className="muted"> · the limit</span>}
            </span>
            <Meter
              share={bound.blocksPerSm / longest}
              hue={HUES[bound.limitedBy]}
              look={bound.limitedBy === limitedBy ? 'solid' : 'pale'}
            />
            <span className="p-number">{plural(bound.blocksPerSm, 'block')}</span>
          </div>
        ))}
      </div>
      <RegistersField
        key={sourceName}
        kernel={sourceName}
        registers={occupancy.registers}
        given={occupancy.registersGiven}
      />
    </Card>
  );
}
