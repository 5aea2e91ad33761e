import type { Excerpt, Prediction, Show, Stage } from '../../lessons/model';

/** One press of the clicker within a stage. */
export interface Beat {
  readonly show?: Show;
  /** The code that a question is about. */
  readonly excerpt?: Excerpt;
  readonly prediction?: Prediction;
  readonly answered?: boolean;
}

/** Each question is asked, then answered, and each picture is shown. A stage always ends on a picture. */
export function beatsOf({ parts, opening }: Stage): Beat[] {
  const beats: Beat[] = [];
  let show = opening;
  let excerpt = parts.find((part) => part.kind === 'excerpt');
  for (const part of parts) {
    if (part.kind === 'show') beats.push({ show: (show = part) });
    if (part.kind === 'excerpt') excerpt = part;
    if (part.kind !== 'predict') continue;
    beats.push({ show, excerpt, prediction: part }, { show, excerpt, prediction: part, answered: true });
  }
  return beats.length === 0 || (show && beats[beats.length - 1].prediction) ? [...beats, { show }] : beats;
}
