import type { RootContent } from 'mdast';
import type { Lesson, Mistake, Stage } from '../model';
import { LessonError, readSetting } from '../program';
import { Attributes } from './attributes';
import { findExcess } from './excess';
import { parseMarkdown } from './markdown';
import { Mistakes } from './mistakes';
import { ProgramTable } from './programs';
import { lineOf, plainText, ProseReader } from './prose';
import { savedLines, straightenAttributes } from './saved-text';
import { attributesOf, isDirective, type LessonState, StageReader } from './stage';
import { Field } from './yaml';

export interface ParsedLesson {
  /** What could be read. It is fit to teach from only if there are no mistakes. */
  readonly lesson?: Lesson;
  readonly mistakes: readonly Mistake[];
}

function slug(text: string): string {
  return text
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
}

export const idOfFile = (file: string): string => slug(file.replace(/^.*[\\/]|\.\w+$/g, ''));

/** Never throws, and runs no program. */
export function parseLesson(text: string, file?: string): ParsedLesson {
  const mistakes = new Mistakes();
  const lesson = mistakes.at(1, () => readLesson(savedLines(text), file, mistakes));
  return { lesson, mistakes: mistakes.list() };
}

function readLesson(
  lines: readonly string[],
  file: string | undefined,
  mistakes: Mistakes,
): Lesson | undefined {
  const isFence = (line: string) => /^(---|—)\s*$/.test(line);
  const open = lines.findIndex((line) => line.trim() !== '');
  const close = lines.findIndex((line, index) => index > open && isFence(line));
  if (open < 0 || !isFence(lines[open]) || close < 0)
    throw new LessonError('a lesson starts with front matter: `---`, `format: 1`, `title: …`, `---`');
  const front = Field.parse(lines.slice(open + 1, close), open + 2, mistakes);
  if (!front?.hasKnownFormat()) return undefined;
  const fields = front.fields(['format', 'title', 'misconception', 'summary', 'gpu', 'id'], ['title']);
  const excess = findExcess(lines);
  if (excess) return void mistakes.add(excess.line, excess.message);

  const prose = new ProseReader(mistakes);
  const words = (field?: Field) => field && prose.wordsFromText(field.text(), field.line);
  const [misconception, summary] = [words(fields.misconception), words(fields.summary)];
  const { gpu } = fields;
  const programs = new ProgramTable(
    (gpu && mistakes.at(gpu.line, () => readSetting('gpu', gpu.text())?.gpu)) ?? 'toy',
  );

  const body = lines.map((line, index) => {
    if (index <= close) return '';
    return /^(::|```)/.test(line) ? straightenAttributes(line) : line;
  });
  const nodes = parseMarkdown(body.join('\n')).children;
  for (const node of nodes) checkClosed(node, body, mistakes);
  const state: LessonState = { mistakes, prose, programs, terms: [] };
  const stages = readStages(
    nodes.filter((node) => !readProgram(node, state)),
    state,
  );
  if (stages.length === 0)
    mistakes.add(close + 1, 'a lesson needs at least one stage: start one with `## Its title`');

  const title = fields.title?.text() ?? 'Untitled';
  const id = slug(fields.id?.text() ?? '') || idOfFile(file ?? '') || slug(title) || 'lesson';
  const { references } = prose;
  return {
    id,
    title,
    misconception,
    summary,
    programs: programs.programs,
    stages,
    terms: state.terms,
    references,
  };
}

/** Markdown lets an unclosed block run on to the end of the file, or to the closing line of the next one. */
function checkClosed(node: RootContent, lines: readonly string[], mistakes: Mistakes): void {
  const [first, last] = [lineOf(node), node.position?.end.line ?? 1];
  const closedBy = (fence: RegExp) => last > first && fence.test(lines[last - 1]);
  if (node.type === 'code' && /^\s*(```|~~~)/.test(lines[first - 1])) {
    const reopens = lines[first - 1].includes('program=') && /^```\w/m.test(node.value);
    if (reopens || !closedBy(/^\s*(```|~~~)+[`~]*\s*$/)) mistakes.add(first, 'this code block is not closed');
  } else if (node.type === 'containerDirective') {
    const swallows = node.children.some(
      (child) => child.type === 'containerDirective' || (child.type === 'heading' && child.depth <= 2),
    );
    if (swallows || !closedBy(/^\s*:::+\s*$/))
      mistakes.add(first, `this \`:::${node.name}\` has no closing \`:::\``);
  }
}

/** Says whether the node defines a program, and so is no part of the text. */
function readProgram(node: RootContent, { programs, mistakes }: LessonState): boolean {
  const line = lineOf(node);
  if (node.type === 'leafDirective' && node.name === 'program') {
    const attributes = attributesOf(node);
    mistakes.at(line, () => programs.define(attributes.required('name'), line, attributes));
    return true;
  }
  if (node.type !== 'code') return false;
  const info = `${node.lang?.includes('=') ? node.lang : ''} ${node.meta ?? ''}`;
  if (!info.includes('=')) return false;
  mistakes.at(line, () => {
    const attributes = Attributes.fromInfo(info);
    programs.define(attributes.required('program'), line, attributes, {
      text: node.value,
      diff: node.lang === 'diff',
    });
  });
  return true;
}

function readStages(nodes: readonly RootContent[], state: LessonState): Stage[] {
  const { mistakes, prose } = state;
  const sections: { heading: RootContent; body: RootContent[] }[] = [];
  for (const node of nodes) {
    const section = sections.at(-1);
    if (node.type === 'heading' && node.depth === 2) sections.push({ heading: node, body: [] });
    else if (node.type === 'heading' && node.depth === 1)
      mistakes.add(lineOf(node), 'the title goes in the front matter; start a stage with `##`');
    else if (section) section.body.push(node);
    else if (isDirective(node) || prose.blocks([node]).length > 0)
      mistakes.add(lineOf(node), 'this comes before the first stage; start one with `## Its title`');
  }
  const ids = new Set<string>();
  return sections.map(({ heading, body }) => {
    const [line, title] = [lineOf(heading), plainText(heading)];
    const id = slug(title);
    if (id === '' || ids.has(id)) mistakes.add(line, 'a stage needs a title of its own');
    ids.add(id);
    return new StageReader(state, { id, line, title }, body).read();
  });
}
