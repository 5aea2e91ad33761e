import type { CloseUp } from '../../../engine/scene/types';
import { isNarrow, type Box } from '../parts/geometry';
import type { Selecting } from '../parts/interaction';
import { Atomics } from './Atomics';
import { Banks } from './Banks';
import { Barrier } from './Barrier';
import { Elements } from './Elements';
import { Exchange } from './Exchange';
import { Fetches, FetchPanel } from './Fetches';
import { Pages } from './Pages';
import { PANEL_PADDING } from './Panel';
import { Registers } from './Registers';
import { Summary } from './Summary';
import { ThreadIdentity } from './ThreadIdentity';

const LEAST_WIRED = 180;

/** The room on the left for the names of rows. */
export function nameColumn(width: number): number {
  return isNarrow(width) ? 58 : 104;
}

interface Props extends Selecting {
  readonly closeUp: CloseUp;
  readonly box: Box;
  /** Keys the pictures that move afresh at every step. */
  readonly step: number;
  /** The lower form, for under the Warps view. */
  readonly compact: boolean;
}

export function CloseUpPicture({ closeUp, step, compact, ...rest }: Props) {
  const { box } = rest;
  const names = nameColumn(box.width);
  const lanes = { ...box, x: box.x + names, width: box.width - names - PANEL_PADDING };
  switch (closeUp.kind) {
    case 'sectors':
    case 'constant':
      return compact ? (
        <FetchPanel key={step} closeUp={closeUp} lanes={lanes} {...rest} />
      ) : (
        <Fetches key={step} closeUp={closeUp} {...rest} />
      );
    case 'banks':
      return <Banks key={step} closeUp={closeUp} lanes={lanes} wired={box.height >= LEAST_WIRED} {...rest} />;
    case 'atomics':
      return <Atomics key={step} closeUp={closeUp} {...rest} />;
    case 'pages':
      return <Pages key={step} closeUp={closeUp} box={box} lanes={lanes} />;
    case 'exchange':
      return <Exchange key={step} closeUp={closeUp} lanes={lanes} {...rest} />;
    case 'barrier':
      return <Barrier closeUp={closeUp} box={box} lanes={lanes} />;
    case 'registers':
      return <Registers closeUp={closeUp} lanes={lanes} {...rest} />;
    case 'thread':
      return <ThreadIdentity closeUp={closeUp} box={box} />;
    case 'summary':
      return <Summary closeUp={closeUp} box={box} />;
    case 'elements':
      return <Elements closeUp={closeUp} {...rest} />;
  }
}
