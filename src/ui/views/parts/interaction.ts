import type { KeyboardEvent, MouseEvent } from 'react';
import type { Selection, WarpRow } from '../../../engine/scene/types';
import type { Point } from './geometry';

export interface Selecting {
  readonly selection: Selection;
  readonly onSelect: (selection: Selection) => void;
}

/** Makes an SVG group act as a button. */
export function asButton(label: string, press: () => void) {
  return {
    role: 'button',
    tabIndex: 0,
    'aria-label': label,
    onClick: press,
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      event.stopPropagation();
      press();
    },
  };
}

/** Where an event happened, in the coordinates of the picture. */
export function pointerAt(event: MouseEvent<SVGElement>): Point {
  const frame = (event.currentTarget.ownerSVGElement ?? event.currentTarget).getBoundingClientRect();
  return { x: event.clientX - frame.x, y: event.clientY - frame.y };
}

/** The selected lane, or the warp's last if it has no such lane. */
export function selectedLane(selection: Selection, warp: WarpRow): number {
  return Math.min(
    selection.lane ?? 0,
    warp.lanes.findLastIndex((state) => state !== 'absent'),
  );
}

export function isHeld(selection: Selection, { block, warp }: WarpRow): boolean {
  return selection.warp?.block === block && selection.warp.warp === warp;
}

/** Holds the focus on a warp, or lets go of it if it is held. */
export function toggleWarp(selection: Selection, row: WarpRow): Selection {
  return { ...selection, warp: isHeld(selection, row) ? undefined : { block: row.block, warp: row.warp } };
}
