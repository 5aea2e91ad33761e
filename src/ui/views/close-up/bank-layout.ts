import type { BankCloseUp, BankWord } from '../../../engine/scene/types';
import { bottom, columnsOf, type Box } from '../parts/geometry';

const BANKS = 32;
export const TALLEST_LEVEL = 24;

const PASS_MS = 80;
const ALL_PASSES_MS = 480;

/** When one of several passes or turns appears. */
export function turnDelay(turn: number, turns: number): string {
  return `calc(${turn * Math.min(PASS_MS, ALL_PASSES_MS / turns)}ms * var(--beat))`;
}

export interface PlacedWord extends BankWord {
  readonly box: Box;
}

/** Stacks each bank's words from the bottom of `box`, one level for each pass. */
export function layoutBanks({ words, passes }: BankCloseUp, box: Box) {
  const banks = columnsOf(box, BANKS, box.width > 500 ? 3 : 1);
  const level = Math.min(TALLEST_LEVEL, box.height / passes);
  const gap = level > 10 ? 2 : level > 3 ? 1 : 0;
  const top = (pass: number) => bottom(box) - (pass + 1) * level + gap;
  const placed = words.map((word): PlacedWord => ({
    ...word,
    box: { ...banks[word.bank], y: top(word.pass), height: level - gap },
  }));
  const everyPass = Array.from({ length: passes }, (_, pass) => pass);
  const labelled = level >= 14 ? everyPass : [0, passes - 1];
  return {
    banks,
    words: placed,
    passLabels: labelled.map((pass) => ({ text: `pass ${pass + 1}`, y: top(pass) + (level - gap) / 2 })),
  };
}
