import { Check, Diamond, Split, X } from 'lucide-react';
import type { GraphNode } from '../../../engine/scene/code/types';
import type { PaneProps } from './props';
import { QUALIFIERS } from './words';

type Kind = Exclude<GraphNode['kind'], 'variable'>;

const HUES: Record<Kind, string> = { host: 'host', kernel: 'device', device: 'device', both: 'ink' };
const KINDS = Object.keys(HUES) as Kind[];

const FROM_DEVICE = { host: 'no', kernel: 'a launch, with -rdc', device: 'yes', both: 'yes: the GPU’s copy' };
const RULES: Record<Kind, Record<Kind, string>> = {
  host: { host: 'yes', kernel: 'only by a launch', device: 'no', both: 'yes: the CPU’s copy' },
  kernel: FROM_DEVICE,
  device: FROM_DEVICE,
  both: {
    host: 'in its CPU copy only',
    kernel: 'a launch, with -rdc',
    device: 'in its GPU copy only',
    both: 'yes: the same side’s copy',
  },
};

const ICONS = { yes: Check, no: X, launch: Diamond, partly: Split };

function Rule({ words, made }: { readonly words: string; readonly made?: 'allowed' | 'refused' }) {
  const verdict = (['yes', 'launch', 'no'] as const).find((word) => words.includes(word)) ?? 'partly';
  const Icon = ICONS[verdict];
  return (
    <td data-verdict={verdict} data-made={made}>
      <span>
        <Icon size={13} aria-hidden /> {words}
      </span>
      {made && <small>{made === 'allowed' ? 'your program does' : 'your program tries'}</small>}
    </td>
  );
}

/** Who may call whom, with the kinds of call that this program makes picked out. */
export function CallRules({ outline: { nodes, edges } }: Pick<PaneProps, 'outline'>) {
  const kinds = new Map(nodes.map(({ key, kind }) => [key, kind]));
  const made = (caller: Kind, callee: Kind) => {
    // Launching what is not a kernel breaks no rule of calling.
    const counted = callee === 'kernel' ? ['call', 'launch'] : ['call'];
    const own = edges.filter(
      ({ from, to, kind, through }) =>
        kinds.get(from) === caller && kinds.get(to) === callee && counted.includes(kind) && !through,
    );
    return own.some(({ problem }) => problem) ? 'refused' : own.length > 0 ? 'allowed' : undefined;
  };
  const heading = (kind: Kind, scope: string) => (
    <th key={kind} scope={scope} className={`hue-${HUES[kind]}`}>
      {kind === 'host' ? QUALIFIERS.host : <code>{QUALIFIERS[kind]}</code>}
    </th>
  );
  return (
    <table className="c-rules" aria-label="Who may call whom">
      <thead>
        <tr>
          <th scope="col">May a row call a column?</th>
          {KINDS.map((kind) => heading(kind, 'col'))}
        </tr>
      </thead>
      <tbody>
        {KINDS.map((caller) => (
          <tr key={caller}>
            {heading(caller, 'row')}
            {KINDS.map((callee) => (
              <Rule key={callee} words={RULES[caller][callee]} made={made(caller, callee)} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
