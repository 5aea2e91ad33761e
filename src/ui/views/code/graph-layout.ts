import type { CallGraph, GraphEdge, GraphNode } from '../../../engine/scene/code/types';
import type { Side } from '../../../ir/module';
import {
  arrowhead,
  bottom,
  type Box,
  clamp,
  horizontalWire,
  middleY,
  type Point,
  right,
} from '../parts/geometry';
import { codeWidth } from '../parts/text';

const TITLE = 38;
const PADDING = 12;
const CARD = 46;
const REPEAT = 24;
const GAP = 10;
const MOST_USE_LINES = 3;
export const USE_LINE = 17;

export interface Card {
  readonly node: GraphNode;
  readonly box: Box;
  /** It is drawn in full further up. */
  readonly repeated: boolean;
  /** The library functions that it calls, as lines that fit. */
  readonly uses: readonly string[];
}

export interface Link {
  readonly edge: GraphEdge;
  readonly path: string;
  readonly head: string;
  readonly middle: Point;
  readonly crosses: boolean;
}

export interface GraphLayout {
  readonly height: number;
  readonly regions: Readonly<Record<Side, Box>>;
  readonly cards: readonly Card[];
  readonly links: readonly Link[];
}

function usesLines(uses: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const name of uses) {
    const joined = `${lines.at(-1)}, ${name}`;
    if (lines.length > 0 && codeWidth(`${joined}, …`) <= width) lines[lines.length - 1] = joined;
    else lines.push(name);
  }
  const kept = lines.slice(0, MOST_USE_LINES);
  return kept.map((line, index) =>
    index < kept.length - 1 ? `${line},` : lines.length > kept.length ? `${line}, …` : line,
  );
}

function elbow(edge: GraphEdge, from: Box, to: Box): Link {
  const [x, y] = [from.x + (to.x - from.x) / 3, to.y + Math.min(to.height / 2, CARD / 2)];
  const path = `M${x},${bottom(from)}V${y - 5}q0,5 5,5H${to.x - 4}`;
  return { edge, path, head: arrowhead({ x: to.x, y }, 'right'), middle: { x, y: y - 4 }, crosses: false };
}

/** An edge that is not allowed runs a little lower, clear of any launch between the same two. */
function crossing(edge: GraphEdge, from: Box, to: Box): Link {
  const rightwards = from.x < to.x;
  const level = (box: Box) => Math.min(middleY(box), box.y + CARD / 2) + (edge.problem ? 12 : 0);
  const start = { x: rightwards ? right(from) : from.x, y: level(from) };
  const end = { x: rightwards ? to.x : right(to), y: level(to) };
  return {
    edge,
    path: horizontalWire(start, { ...end, x: end.x + (rightwards ? -4 : 4) }),
    head: arrowhead(end, rightwards ? 'right' : 'left', 7),
    middle: { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 },
    crosses: true,
  };
}

/** Each side is a tree of calls. A function that comes up again is only named, so no line within a side crosses another. */
export function layoutGraph({ nodes, edges }: CallGraph, area: Box): GraphLayout {
  const gutter = clamp(area.width * 0.12, 22, 130);
  const width = (area.width - gutter) / 2;
  const indent = width > 240 ? 26 : 14;
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const crosses = ({ from, to }: GraphEdge) => byKey.get(from)?.side !== byKey.get(to)?.side;
  const drawn = new Map<string, Box>();
  const cards: Card[] = [];
  const links: Link[] = [];
  let lowest = bottom(area);

  for (const side of ['host', 'device'] as const) {
    const left = area.x + (side === 'host' ? 0 : width + gutter) + PADDING;
    let y = area.y + TITLE;
    const place = (node: GraphNode, depth: number): Box => {
      const x = left + Math.min(depth * indent, width / 3);
      const repeated = drawn.has(node.key);
      const cardWidth = left + width - 2 * PADDING - x;
      const uses = repeated ? [] : usesLines(node.uses, cardWidth - 20);
      const box = {
        x,
        y,
        width: cardWidth,
        height: repeated ? REPEAT : CARD + uses.length * USE_LINE + (uses.length > 0 ? 4 : 0),
      };
      cards.push({ node, box, repeated, uses });
      y = bottom(box) + GAP;
      if (repeated) return box;
      drawn.set(node.key, box);
      for (const edge of edges) {
        const callee = edge.from === node.key && !crosses(edge) ? byKey.get(edge.to) : undefined;
        if (callee) links.push(elbow(edge, box, place(callee, depth + 1)));
      }
      return box;
    };
    const callerY = ({ key }: GraphNode) =>
      Math.min(
        ...edges
          .filter((edge) => edge.to === key && crosses(edge))
          .map(({ from }) => drawn.get(from)?.y ?? Infinity),
        1e9,
      );
    const called = ({ key }: GraphNode) =>
      edges.some((edge) => edge.to === key && edge.from !== key && !crosses(edge));
    const rank = (node: GraphNode) => (node.name === 'main' ? -1 : called(node) ? 2e9 : callerY(node));
    const ordered = nodes.filter((node) => node.side === side).map((node) => ({ node, at: rank(node) }));
    for (const { node, at } of ordered.sort((a, b) => a.at - b.at)) {
      if (drawn.has(node.key)) continue;
      // A kernel goes level with its launcher, unless that would leave a hole.
      if (at > y && at < y + 3 * CARD) y = at;
      place(node, 0);
    }
    lowest = Math.max(lowest, y + 2);
  }

  for (const edge of edges.filter(crosses)) {
    const [from, to] = [drawn.get(edge.from), drawn.get(edge.to)];
    if (from && to) links.push(crossing(edge, from, to));
  }
  const region = { ...area, width, height: lowest - area.y };
  return {
    height: lowest,
    regions: { host: region, device: { ...region, x: area.x + width + gutter } },
    cards,
    links,
  };
}
