import type { ReactNode } from 'react';
import type { Hazard } from '../../../analysis/hazards';
import type { PlaceTrace } from '../../../engine/hazard-trace';
import type { Fix } from '../../../ir/diagnostic';
import { HazardIcon } from '../../controls/HazardIcon';
import { Prose } from '../../controls/Prose';
import '../styles/hazard.css';
import { formatCount } from '../../wording';
import { diffOf } from './fix-diff';
import { HazardPicture } from './HazardPicture';

export interface HazardViewProps {
  readonly hazards: readonly Hazard[];
  /** An index into `hazards`. */
  readonly selected: number;
  readonly onSelect: (index: number) => void;
  /** For each of the selected hazard's places, once they are known. */
  readonly traces?: readonly PlaceTrace[];
  /** `place` is an index into the hazard's places. */
  readonly onJump: (hazard: Hazard, place: number) => void;
  readonly onApplyFix: (fix: Fix) => void;
  /** The text of each file as it was run, by a span's `file`. */
  readonly sources: readonly string[];
  /** More buttons for the title row. */
  readonly actions?: ReactNode;
  /** The outcomes of other schedules. */
  readonly schedules?: ReactNode;
}

const SIGNS = { added: '+', removed: '−' };

function Section({ heading, children }: { readonly heading: string; readonly children: ReactNode }) {
  return (
    <section>
      <h3>
        <Prose text={heading} />
      </h3>
      {children}
    </section>
  );
}

function Paragraph({ text }: { readonly text: string }) {
  return (
    <p>
      <Prose text={text} />
    </p>
  );
}

function FixCard({
  fix,
  sources,
  onApplyFix,
}: { readonly fix: Fix } & Pick<HazardViewProps, 'sources' | 'onApplyFix'>) {
  return (
    <Section heading={`The fix: ${fix.title[0].toLowerCase()}${fix.title.slice(1)}`}>
      <ol className="h-diff">
        {diffOf(fix, sources).map(({ change, line, text }, index) => (
          <li key={index} data-change={change}>
            <span>{change === 'kept' ? line : SIGNS[change]}</span>
            <code title={text}>{text}</code>
          </li>
        ))}
      </ol>
      <button className="button primary" onClick={() => onApplyFix(fix)}>
        Apply and rerun
      </button>
    </Section>
  );
}

function Jumps({ hazard, onJump }: { readonly hazard: Hazard } & Pick<HazardViewProps, 'onJump'>) {
  return hazard.places.map(({ name }, index) => (
    <button key={index} className="button" onClick={() => onJump(hazard, index)}>
      {hazard.places.length > 1 && (
        <span className="h-badge" aria-hidden>
          {index + 1}
        </span>
      )}
      Go to {name}
    </button>
  ));
}

/** The notes about lines that are neither of the hazard's places. */
function OtherLines({ hazard: { notes = [], places } }: { readonly hazard: Hazard }) {
  return notes
    .filter(({ span }) => span && !places.some((place) => place.span?.line === span.line))
    .map(({ span, text }, index) => <Paragraph key={index} text={`Line ${span?.line}: ${text}.`} />);
}

function Chooser({
  hazards,
  selected,
  onSelect,
}: Pick<HazardViewProps, 'hazards' | 'selected' | 'onSelect'>) {
  return (
    <div className="h-chooser" role="group" aria-label="Hazards in this run">
      {hazards.map(({ kind, span }, index) => (
        <button
          key={index}
          className="button"
          aria-pressed={index === selected}
          onClick={() => onSelect(index)}
        >
          {kind.replaceAll('-', ' ')}
          {span && `, line ${span.line}`}
        </button>
      ))}
    </div>
  );
}

export function HazardView(props: HazardViewProps) {
  const { hazards, selected, traces, onJump, actions, schedules } = props;
  const hazard = hazards.at(selected) ?? hazards.at(0);
  if (!hazard) {
    return (
      <div className="h-view">
        <p className="muted">No hazard was found in this run.</p>
      </div>
    );
  }
  const { title, message, count, why, onRealGpu, help, fix } = hazard;
  return (
    <div className="h-view">
      {hazards.length > 1 && <Chooser {...props} selected={hazards.indexOf(hazard)} />}
      <div className="h-title">
        <h2>
          <HazardIcon size={22} />
          {title}
        </h2>
        <Jumps hazard={hazard} onJump={onJump} />
        {actions}
      </div>
      <HazardPicture hazard={hazard} traces={traces} />
      <Paragraph
        text={`${message}.${count > 1 ? ` This is the first of ${formatCount(count)} times.` : ''}`}
      />
      <OtherLines hazard={hazard} />
      <div className="h-columns">
        <div>
          <Section heading={why.heading}>
            <Paragraph text={why.text} />
          </Section>
          <Section heading="On a real GPU">
            <Paragraph text={onRealGpu} />
          </Section>
        </div>
        {fix && <FixCard {...props} fix={fix} />}
        {!fix && help && (
          <Section heading="What to try">
            <Paragraph text={help} />
          </Section>
        )}
      </div>
      {schedules}
    </div>
  );
}
