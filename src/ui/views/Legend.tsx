import type { ReactNode } from 'react';
import type { LaneState, ViewName } from '../../engine/scene/types';
import { LaneMark } from './parts/Lanes';
import { zigzag } from './timeline/timeline-layout';

const SWATCH = { x: 1, y: 1, width: 14, height: 13 };

const cell = (state: string) => (
  <g className="hue-global">
    <rect className="v-cell" data-state={state} {...SWATCH} rx={2} />
    {state === 'unwritten' && <path className="v-slashes" d="M4,11l8,-7" />}
  </g>
);
const lane = (state: LaneState) => (
  <g className="hue-device">
    <LaneMark state={state} box={SWATCH} />
  </g>
);
const bar = (kind: string) => (
  <g className="hue-host v-bar" data-share={kind}>
    <rect {...SWATCH} rx={3} />
  </g>
);

const KEYS: Record<ViewName, Record<string, ReactNode>> = {
  memory: {
    Written: cell('written'),
    'Never written': cell('unwritten'),
    'Accessed now': cell('read'),
    'Fetched, unused': cell('unused'),
  },
  warps: {
    Active: lane('active'),
    Ready: lane('ready'),
    'Masked off': lane('masked'),
    'At barrier': lane('barrier'),
    Exited: lane('exited'),
  },
  machine: {
    Running: lane('active'),
    Ready: lane('ready'),
    'Waiting or free': lane('unborn'),
  },
  code: {
    Call: <path className="v-edge" d="M1,8h14" strokeWidth={1.5} />,
    Launch: <path className="hue-ink v-arrow" d="M1,8h14" />,
    'Not allowed': <path className="hue-hazard v-arrow" d="M1,8h14" strokeDasharray="5 4" />,
  },
  timeline: {
    Working: bar('work'),
    'In a call': bar('call'),
    Spinning: <path className="hue-host v-wire" d={zigzag(0, 17, 8)} />,
    Asleep: (
      <g className="v-bar hue-host" data-bar="sleep">
        <path d="M2,8h14" />
      </g>
    ),
    Queued: <path className="hue-device v-queue-wait" d="M2,8h12" />,
    Event: (
      <g className="v-bar hue-ink" data-bar="event">
        <path d="M6,14V2l6,3l-6,3" />
      </g>
    ),
  },
};

export function Legend({ view }: { readonly view: ViewName }) {
  return (
    <ul className="v-legend" aria-label="Key">
      {Object.entries(KEYS[view]).map(([name, mark]) => (
        <li key={name}>
          <svg width={16} height={15} aria-hidden>
            {mark}
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}
