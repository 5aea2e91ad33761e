import type { CodeScene, GraphEdge, GraphNode } from '../../../engine/scene/code/types';
import { inset, middleY, right } from '../parts/geometry';
import { asButton } from '../parts/interaction';
import { codeWidth, firstFitting, fitCode } from '../parts/text';
import type { Size } from '../parts/use-size';
import { type Card, layoutGraph, type Link, USE_LINE } from './graph-layout';
import type { PaneProps } from './props';
import { QUALIFIERS, SIDES, VERBS } from './words';

const LEAST_HEIGHT = 150;

function isRunning({ side, body }: GraphNode, at: CodeScene['running']): boolean {
  return at?.side === side && body?.file === at.file && body.line <= at.line && at.line <= body.endLine;
}

function CardPicture({
  card,
  runningLine,
  onReveal,
}: { card: Card; runningLine?: number } & Pick<PaneProps, 'onReveal'>) {
  const { node, box, repeated, uses } = card;
  const { span } = node;
  const running = runningLine !== undefined;
  const inner = inset(box, 10, 0);
  const name = fitCode(node.name, inner.width / (repeated ? 1 : 1.09));
  const place = repeated
    ? 'see above'
    : span
      ? `line ${span.line}`
      : node.kind === 'variable'
        ? ''
        : 'library';
  const top = repeated ? middleY(box) : box.y + 15;
  const cramped = node.kind === 'both' && codeWidth(QUALIFIERS.both) > inner.width;
  const qualifier = cramped ? 'both sides' : QUALIFIERS[node.kind];
  const copy = node.kind === 'both' ? [`the ${node.side}’s copy`] : node.kind === 'kernel' ? ['kernel'] : [];
  return (
    <g
      className={`c-card hue-${node.side} ${span ? 'v-pressable' : ''}`}
      data-function={node.name}
      data-side={node.side}
      data-kind={repeated ? 'repeated' : node.kind}
      data-running={running && !repeated}
      {...(span &&
        !repeated &&
        asButton(`${node.name}, ${QUALIFIERS[node.kind]}, on the ${node.side}, line ${span.line}`, () =>
          onReveal(span),
        ))}
    >
      <rect {...box} rx={7} />
      <text className={repeated ? 'v-code v-hued' : 'v-code v-bold v-larger v-hued'} x={inner.x} y={top}>
        {name}
      </text>
      <text className="v-end" x={right(inner)} y={top}>
        {firstFitting(
          running && !repeated ? [`running line ${runningLine}`, 'running'] : [place],
          inner.width - codeWidth(name) * 1.09 - 4,
        )}
      </text>
      {!repeated && (
        <text x={inner.x} y={top + 17}>
          <tspan className={node.kind === 'host' || node.kind === 'variable' ? undefined : 'v-code'}>
            {qualifier}
          </tspan>
          <tspan dx={8}>{firstFitting(copy, inner.width - codeWidth(qualifier) - 8)}</tspan>
        </text>
      )}
      {uses.map((line, index) => (
        <text key={index} className="v-code v-ink" x={inner.x} y={top + 20 + (index + 1) * USE_LINE}>
          {fitCode(line, inner.width)}
        </text>
      ))}
    </g>
  );
}

function labelOf({ through, kind }: GraphEdge): string {
  return through?.replace(/^.*::/, '') ?? (kind === 'launch' ? '<<< >>>' : 'by address');
}

/** What a line across the gutter is. Of a fan of like ones, only the first is labelled. */
function Labels({ links, room }: { links: readonly Link[]; room: number }) {
  const crossing = links.filter(({ crosses, edge }) => crosses && !edge.problem);
  const alike = (a: GraphEdge, b: GraphEdge) => a.from === b.from && labelOf(a) === labelOf(b);
  const firsts = crossing.filter((link) => link === crossing.find(({ edge }) => alike(edge, link.edge)));
  return firsts.map(({ edge, middle }, index) => {
    const text = fitCode(labelOf(edge), room);
    const width = codeWidth(text) + 8;
    return (
      <g key={index} className="c-label">
        <rect x={middle.x - width / 2} y={middle.y - 9} width={width} height={18} rx={5} />
        <text className="v-code v-middle v-ink" {...middle}>
          {text}
        </text>
      </g>
    );
  });
}

function LinkPicture({ link, number, onPress }: { link: Link; number: number; onPress: () => void }) {
  const { edge, path, head, middle } = link;
  return (
    <g className="c-link" data-edge={edge.kind} data-problem={edge.problem?.severity}>
      <path className="c-shaft" d={path} />
      <path className="c-head" d={head} />
      {edge.problem && (
        <g
          className="c-badge v-pressable"
          {...asButton(`Problem ${number}, line ${edge.span.line}`, onPress)}
        >
          <circle cx={middle.x} cy={middle.y} r={10} />
          <text className="v-middle v-bold" {...middle}>
            {number}
          </text>
        </g>
      )}
    </g>
  );
}

interface Props extends PaneProps {
  readonly size: Size;
  readonly problems: readonly GraphEdge[];
}

export function CallGraph({ outline, code, size, problems, onReveal }: Props) {
  // A few functions on a wide stage are drawn larger.
  const scale = outline.nodes.length <= 6 && size.width > 800 ? 1.15 : 1;
  const width = size.width / scale;
  const { height, regions, cards, links } = layoutGraph(outline, {
    x: 1,
    y: 1,
    width: width - 2,
    height: LEAST_HEIGHT,
  });
  const gutter = regions.device.x - right(regions.host);
  const running = cards.findLast(({ node, repeated }) => !repeated && isRunning(node, code?.running))?.node;
  return (
    <svg
      className="v-picture"
      width={size.width}
      height={(height + 1) * scale}
      viewBox={`0 0 ${width} ${height + 1}`}
      role="group"
      aria-label="Call graph"
    >
      {(['host', 'device'] as const).map((side) => (
        <g key={side} className={`hue-${side}`}>
          <rect className="v-region" {...regions[side]} rx={10} />
          <text x={regions[side].x + 12} y={regions[side].y + 19}>
            <tspan className="v-heading v-hued">{SIDES[side]}</tspan>
            <tspan dx={8}>
              {firstFitting(
                [`compiled for the ${side === 'host' ? 'CPU' : 'GPU'}`],
                regions[side].width - 70,
              )}
            </tspan>
          </text>
          {!cards.some(({ node }) => node.side === side) && (
            <text x={regions[side].x + 12} y={regions[side].y + 52}>
              None of your functions
            </text>
          )}
        </g>
      ))}
      {cards.map((card, index) => (
        <CardPicture
          key={index}
          card={card}
          runningLine={card.node === running ? code?.running?.line : undefined}
          onReveal={onReveal}
        />
      ))}
      {links
        .toSorted((a, b) => problems.indexOf(a.edge) - problems.indexOf(b.edge))
        .map((link, index) => (
          <LinkPicture
            key={index}
            link={link}
            number={problems.indexOf(link.edge) + 1}
            onPress={() => onReveal(link.edge.span)}
          />
        ))}
      {gutter >= codeWidth('<<< >>>') && <Labels links={links} room={gutter} />}
    </svg>
  );
}

export function CallList({ outline: { nodes, edges } }: PaneProps) {
  const names = new Map(nodes.map(({ key, name, side }) => [key, `${name} on the ${side}`]));
  return (
    <ul className="c-list">
      {nodes.map(({ key, kind }) => (
        <li key={key}>
          <b>{names.get(key)}</b> ({QUALIFIERS[kind]}){' '}
          {edges
            .filter(({ from }) => from === key)
            .map(
              ({ kind: how, to, problem }) =>
                `${VERBS[how]} ${names.get(to)}${problem ? ', which is not allowed' : ''}`,
            )
            .join('; ') || 'calls none of your functions'}
          .
        </li>
      ))}
    </ul>
  );
}
