import type { KeyboardEvent, MouseEvent } from 'react';
import type { Display, Selection, WarpRow } from '../../../engine/scene/types';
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

interface Slider {
  readonly label: string;
  readonly value: number;
  readonly count: number;
  /** What a screen reader says of the value. */
  readonly text: string;
  /** How far the left and right keys move, and the up and down keys. */
  readonly across?: number;
  readonly down?: number;
  readonly up?: number;
  readonly onMove: (value: number) => void;
  readonly onPress?: () => void;
}

/** Makes an SVG group one tab stop, with the arrow keys, Home and End moving over its marks and Enter pressing one. */
export function asSlider({
  label,
  value,
  count,
  text,
  across = 1,
  down = 1,
  up = down,
  onMove,
  onPress,
}: Slider) {
  const targets: Partial<Record<string, number>> = {
    ArrowLeft: value - across,
    ArrowRight: value + across,
    ArrowUp: value - up,
    ArrowDown: value + down,
    Home: 0,
    End: count - 1,
  };
  return {
    role: 'slider',
    tabIndex: 0,
    'aria-label': label,
    'aria-valuemin': 0,
    'aria-valuemax': count - 1,
    'aria-valuenow': value,
    'aria-valuetext': text,
    onKeyDown: (event: KeyboardEvent) => {
      const target = targets[event.key];
      const presses = event.key === 'Enter' && onPress;
      if (
        (target === undefined && !presses) ||
        event.shiftKey ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey
      )
        return;
      event.preventDefault();
      event.stopPropagation();
      if (target === undefined) onPress?.();
      else onMove(target >= 0 && target < count ? target : value);
    },
  };
}

/** Where an event happened, in the coordinates of the picture, which in a lecture is magnified. */
export function pointerAt(event: MouseEvent<SVGElement>): Point {
  const picture = event.currentTarget.ownerSVGElement ?? event.currentTarget;
  const frame = picture.getBoundingClientRect();
  const scale = Number(picture.getAttribute('width')) / frame.width;
  return { x: (event.clientX - frame.x) * scale, y: (event.clientY - frame.y) * scale };
}

export function withDisplay(selection: Selection, changes: Display): Selection {
  return { ...selection, display: { ...selection.display, ...changes } };
}

/** The selected lane, or the warp's last if it has no such lane. */
export function selectedLane(selection: Selection, warp: WarpRow): number {
  return Math.min(selection.lane ?? 0, laneCountOf(warp) - 1);
}

export function isHeld(selection: Selection, { block, warp }: WarpRow): boolean {
  return selection.warp?.block === block && selection.warp.warp === warp;
}

/** Holds the focus on a warp, or lets go of it if it is held. */
export function toggleWarp(selection: Selection, row: WarpRow): Selection {
  return { ...selection, warp: isHeld(selection, row) ? undefined : { block: row.block, warp: row.warp } };
}

/** How many lanes have a thread. */
export function laneCountOf({ lanes }: WarpRow): number {
  return lanes.findLastIndex((state) => state !== 'absent') + 1;
}
