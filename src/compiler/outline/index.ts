// What the Code view draws: the call graph, each side's text, and the launches.
import type { Span } from '../../ir/span';
import { check } from '../check';
import { checkSpaces } from '../check/spaces';
import type { CompileInput, HeaderLibrary } from '../input';
import { parsePass, Sources } from '../program';
import { forgetLibrary } from '../program/library';
import { Unit } from '../program/unit';
import { GraphBuilder } from './call-graph';
import { launchSite } from './launch-site';
import { sidedLines } from './sided-text';
import type { LaunchSite, Outline, SidedFunction } from './types';

const EMPTY: Outline = { nodes: [], edges: [], functions: [], launches: [] };

export function outline(input: CompileInput, headers: HeaderLibrary): Outline {
  try {
    return survey(input, headers);
  } catch (thrown) {
    // What is cached about our headers may be half made.
    forgetLibrary(headers);
    throw thrown;
  }
}

function survey(input: CompileInput, headers: HeaderLibrary): Outline {
  const sources = new Sources(input, headers);
  const passes = [parsePass(sources, false)];
  if (sources.mention(/__CUDA_ARCH__/)) passes.push(parsePass(sources, true));
  if (passes.some(({ crippled }) => crippled)) return EMPTY;

  const { files } = sources;
  const lines = input.files.map(({ text }) => text.split(/\r\n|\r|\n/));
  const quote = ({ file, line, column, endLine, endColumn }: Span) =>
    (lines.at(file)?.slice(line - 1, endLine) ?? [])
      .map((text, at, all) =>
        text.slice(at === 0 ? column - 1 : 0, at === all.length - 1 ? endColumn - 1 : undefined),
      )
      .join(' ')
      .replace(/\s+/g, ' ');
  const [hostUnits, deviceUnits = hostUnits] = passes.map(({ units }, devicePass) =>
    units.map(({ file }) => new Unit(sources.own[file], sources, devicePass === 1).preprocessed.tokens),
  );
  // A header's function is in every unit that includes it, and one of them is enough.
  const tokensAt = ({ file, line }: Span) => {
    const holds = (tokens: (typeof hostUnits)[number]) =>
      tokens.some(({ span }) => span.file === file && span.line === line);
    return { host: hostUnits.find(holds) ?? [], device: deviceUnits.find(holds) ?? [] };
  };

  const [host, device = host] = passes.map(({ units }) => check(units, files));
  const builder = new GraphBuilder();
  const launches = new Map<string, LaunchSite>();
  const found = checkSpaces({ host, device }, (site, node) => {
    builder.visit(site, node);
    if (node.kind === 'launch' && !site.blame)
      launches.set(JSON.stringify(node.span), launchSite(node, tokensAt(node.span)[site.side], quote));
  });
  const graph = builder.finish([...host.diagnostics, ...device.diagnostics, ...found]);

  const functions = new Map<string, SidedFunction>();
  for (const { name, kind, body } of graph.nodes) {
    const key = JSON.stringify(body);
    if (body && body.file < lines.length && !functions.has(key))
      functions.set(key, {
        name,
        kind,
        file: body.file,
        lines: sidedLines(lines[body.file], tokensAt(body), body),
      });
  }
  const inOrder = [...launches.values()].sort(
    (a, b) => a.span.file - b.span.file || a.span.line - b.span.line,
  );
  return { ...graph, functions: [...functions.values()], launches: inOrder };
}
