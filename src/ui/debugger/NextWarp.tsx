import type { ReadyWarp } from '../../engine/debug/types';
import { changeSettings } from '../store/files';
import { useStore } from '../store/state';
import { plural } from '../wording';
import { Section } from './Section';
import { chooseWarp } from './stepping';

export function NextWarp({ ready }: { readonly ready: readonly ReadyWarp[] }) {
  const chosen = useStore((state) => state.project.choices?.length ?? 0);
  const placed = useStore((state) => state.run?.choiceSteps.length ?? 0);
  if (ready.length < 2 && chosen === 0) return null;
  return (
    <Section label="Choose the next warp">
      {ready.length < 2 ? (
        <p className="muted">There is no choice at this step.</p>
      ) : (
        <div className="ready-warps">
          {ready.map((each) => (
            <button
              key={`${each.block} ${each.warp}`}
              className="button small hue-device"
              aria-label={`Run block ${each.block}, warp ${each.warp} next`}
              title={each.line === undefined ? 'Not yet started' : `Ready at line ${each.line}`}
              onClick={() => void chooseWarp(each)}
            >
              b{each.block} w{each.warp}
            </button>
          ))}
        </div>
      )}
      {chosen > 0 && (
        <p className="muted">
          {plural(chosen, 'choice')} made by hand{placed < chosen && `, of which ${placed} fit this run`}.{' '}
          <button className="text-button" onClick={() => changeSettings({ choices: undefined })}>
            Forget {chosen === 1 ? 'it' : 'them'}
          </button>
        </p>
      )}
    </Section>
  );
}
