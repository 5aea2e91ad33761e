import type { Badge, GutterFlag } from '../../engine/scene/types';
import type { LineNotes } from './notes';

export function Flag({ flag }: { readonly flag: GutterFlag }) {
  return (
    <span
      className={`flag hue-${flag.side}`}
      data-flag={flag.side}
      data-state={flag.state}
      data-line={flag.line}
    >
      <svg viewBox="0 0 54 16" aria-hidden>
        <path d="M3.5 .5H46.5L53.5 8 46.5 15.5H3.5a3 3 0 0 1-3-3v-9a3 3 0 0 1 3-3Z" />
      </svg>
      <span>{flag.label}</span>
    </span>
  );
}

function BadgePill({ badge }: { readonly badge: Badge }) {
  return (
    <span className={`badge hue-${badge.hue}`}>
      {badge.fraction !== undefined && (
        <svg viewBox="0 0 12 12" aria-hidden>
          <circle cx={6} cy={6} r={5.25} strokeWidth={1.5} />
          <circle
            cx={6}
            cy={6}
            r={2.5}
            strokeWidth={5}
            pathLength={1}
            strokeDasharray={`${badge.fraction} 1`}
          />
        </svg>
      )}
      {badge.number !== undefined && <b>{badge.number}</b>}
      {badge.text}
    </span>
  );
}

export function Notes({ notes }: { readonly notes: LineNotes }) {
  return (
    <>
      <span className="inline-values">
        {notes.values.map(({ name, value, hue }, index) => (
          <code key={index} className={`inline-value hue-${hue}`} data-variable={name}>
            {name ? `${name} = ${value}` : value}
          </code>
        ))}
      </span>
      <span className="badges">
        {notes.badges.map((badge, index) => (
          <BadgePill key={index} badge={badge} />
        ))}
      </span>
    </>
  );
}
