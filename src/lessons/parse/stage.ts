// The text and directives between one `##` heading and the next.
import type { ListItem, RootContent } from 'mdast';
import type { Claim, Excerpt, Part, Prediction, Program, Show, Stage, Term, Value, Words } from '../model';
import { findAnchor, knobsOf, knobValue, LessonError } from '../program';
import { parseExpression } from '../values/expression';
import { Attributes } from './attributes';
import { ExerciseDraft } from './exercise';
import { type Mistakes, quoted } from './mistakes';
import type { ProgramTable } from './programs';
import { lineOf, plainText, type ProseReader } from './prose';
import { readKnob, readShow } from './show';

export type Directive = Extract<RootContent, { type: 'leafDirective' | 'containerDirective' }>;

const LEAVES = ['show', 'knob', 'code', 'claim', 'answers', 'exercise', 'check', 'program'];
const CONTAINERS = ['predict', 'note', 'then-now', 'term', 'hint', 'solution'];

export const isDirective = (node: RootContent): node is Directive =>
  node.type === 'leafDirective' || node.type === 'containerDirective';

export function attributesOf({ attributes }: Directive): Attributes {
  return new Attributes(new Map(Object.entries(attributes ?? {}).map(([key, value]) => [key, value ?? ''])));
}

/** What lasts from one stage to the next. */
export interface LessonState {
  readonly mistakes: Mistakes;
  readonly prose: ProseReader;
  readonly programs: ProgramTable;
  readonly terms: Term[];
  lastShown?: Show;
}

export class StageReader {
  private readonly parts: Part[] = [];
  private readonly values: Value[] = [];
  private readonly claims: Claim[] = [];
  private readonly answers: string[] = [];
  private readonly before?: Show;
  private exercise?: ExerciseDraft;
  /** What a value or a directive means when it names no program. */
  private current?: string;

  constructor(
    private readonly lesson: LessonState,
    private readonly heading: Pick<Stage, 'id' | 'line' | 'title'>,
    private readonly nodes: readonly RootContent[],
  ) {
    this.before = lesson.lastShown;
    const lead = nodes.find(
      (node): node is Directive =>
        node.type === 'leafDirective' &&
        (node.name === 'exercise' || (node.name === 'show' && node.children.length === 0)),
    );
    const [first] = lesson.programs.programs.keys();
    const named = lead?.attributes?.program ?? '';
    this.current = lesson.programs.programs.has(named) ? named : (this.before?.program ?? first);
    lesson.prose.onValue = (source, line) => {
      lesson.mistakes.at(line, () => parseExpression(source));
      return this.values.push({ line, source, program: this.current }) - 1;
    };
  }

  private readNode(node: RootContent): void {
    if (!isDirective(node)) return void this.parts.push(...this.lesson.prose.blocks([node]));
    this.lesson.mistakes.at(lineOf(node), () => {
      const attributes = attributesOf(node);
      const leaf = node.type === 'leafDirective';
      if ((leaf ? CONTAINERS : LEAVES).includes(node.name))
        throw new LessonError(
          `write \`${leaf ? ':::' : '::'}${node.name}\`, with ${leaf ? 'three' : 'two'} colons`,
        );
      const part = this.directive(node, attributes);
      if (part) this.parts.push(part);
      attributes.finish();
    });
  }

  read(): Stage {
    for (const node of this.nodes) this.readNode(node);
    const { parts, values, claims, answers } = this;
    const exercise = this.exercise?.finish();
    const stage = { ...this.heading, parts, opening: this.opening(), values, claims, answers, exercise };
    for (const knob of knobsOf(stage)) {
      this.lesson.mistakes.at(knob.line, () => {
        if (exercise) throw new LessonError('an exercise cannot have a knob; give it `cases`');
        if (knobsOf(stage).find(({ name }) => name === knob.name) !== knob)
          throw new LessonError(`this stage already has a knob \`${knob.name}\``);
        const own = this.programsOnShow(stage).flatMap((program) => knobValue(knob, program) ?? []);
        if (own.length === 0)
          throw new LessonError(`no program shown in this stage has a constant \`${knob.name}\``);
        if (!knob.choices.some(({ value }) => own.includes(value)))
          throw new LessonError(`the values must include the program's own, \`${own[0]}\``);
      });
    }
    return stage;
  }

  private programsOnShow({ opening, parts }: Stage): Program[] {
    const shows = [opening, ...parts].filter((part) => part?.kind === 'show');
    const names = shows.flatMap(({ program, against }) => (against ? [program, against] : program));
    return names.map((name) => this.lesson.programs.get(name));
  }

  /** The stage's first picture is kept from view by a prediction, so the same program waits at its start. An exercise opens on its results. */
  private opening(): Show | undefined {
    const first = this.parts.find((part): part is Show => part.kind === 'show' && !part.label);
    const prediction = this.parts.findIndex(({ kind }) => kind === 'predict');
    if (first && (prediction < 0 || this.parts.indexOf(first) < prediction)) return first;
    if (!first && !this.exercise && this.before) return this.before;
    const program = this.exercise?.program.name ?? first?.program ?? this.current;
    if (program === undefined) return undefined;
    const { line } = this.heading;
    return {
      kind: 'show',
      line,
      program,
      place: { at: this.exercise && prediction < 0 ? 'kernel-end' : 'start' },
      view: 'memory',
      selection: {},
    };
  }

  private program(attributes: Attributes): Program {
    return this.lesson.programs.get(attributes.text('program') ?? this.current ?? 'main');
  }

  private directive(node: Directive, attributes: Attributes): Part | undefined {
    const { prose, programs, terms } = this.lesson;
    const line = lineOf(node);
    const { label: labelNodes, body } = split(node);
    const label = () => (labelNodes.length > 0 ? prose.words(labelNodes) : undefined);
    const labelText = labelNodes.map(plainText).join('').trim();
    switch (node.name) {
      case 'show': {
        const show = { ...readShow(attributes, this.program(attributes)), line, label: label() };
        if (show.against !== undefined) programs.get(show.against);
        if (show.label) return show;
        this.lesson.lastShown = show;
        this.current = show.program;
        return show;
      }
      case 'knob':
        return { ...readKnob(attributes), line, label: label() };
      case 'code':
        return this.excerpt(attributes);
      case 'predict':
        return this.prediction(label(), body);
      case 'note':
      case 'then-now':
        if (node.name === 'then-now' && !labelText)
          throw new LessonError('write `:::then-now[The old advice.]`');
        return { kind: node.name, label: label(), body: prose.blocks(body) };
      case 'claim': {
        const source = attributes.required('that');
        parseExpression(source);
        this.claims.push({ line, source, program: this.current, always: attributes.flag('always') });
        return undefined;
      }
      case 'answers':
        for (const name of labelText.split(/[\s,]+/)) {
          if (name === '') throw new LessonError('write the ids as the label: `::answers[B5 D4]`');
          this.answers.push(name);
          prose.references.push({ kind: 'question', name, line });
        }
        return undefined;
      case 'term': {
        if (!labelText) throw new LessonError('write `:::term[the term]`');
        const { onValue } = prose;
        prose.onValue = undefined;
        terms.push({ name: labelText, also: [], meaning: prose.blocks(body) });
        prose.onValue = onValue;
        return undefined;
      }
      case 'exercise':
        if (this.exercise) throw new LessonError('a stage can have one exercise; start another with `##`');
        this.exercise = new ExerciseDraft(line, attributes, programs.get(attributes.required('program')));
        return undefined;
      case 'check':
        return void this.draft(node).addCheck(line, labelText, attributes);
      case 'hint':
        return void this.draft(node).hints.push(prose.blocks(body));
      case 'solution':
        this.draft(node).explanation = prose.blocks(body);
        return undefined;
      default:
        throw new LessonError(
          `there is no directive \`${node.name}\`; there are ${quoted([...LEAVES, ...CONTAINERS])}`,
        );
    }
  }

  private draft({ name }: Directive): ExerciseDraft {
    if (!this.exercise)
      throw new LessonError(`\`${name}\` needs a valid \`::exercise\` before it in this stage`);
    return this.exercise;
  }

  private excerpt(attributes: Attributes): Excerpt {
    const program = this.program(attributes);
    const from = findAnchor(program, attributes.required('from'));
    const toText = attributes.text('to');
    const to = toText === undefined ? from : findAnchor(program, toText);
    if (to.file !== from.file || to.line < from.line)
      throw new LessonError('`to` must follow `from`, in one file');
    return {
      kind: 'excerpt',
      program: program.name,
      file: from.file,
      lines: { from: from.line, to: to.line },
    };
  }

  private prediction(question: Words | undefined, [list, ...reveal]: readonly RootContent[]): Prediction {
    const { prose } = this.lesson;
    if (!question) throw new LessonError('write `:::predict[The question]`');
    if (
      list?.type !== 'list' ||
      list.children.length < 2 ||
      list.children.some(({ checked }) => checked === null)
    )
      throw new LessonError(
        'a prediction starts with two or more choices, each `- [ ] text` or `- [x] text`',
      );
    if (list.children.filter(({ checked }) => checked).length !== 1)
      throw new LessonError('mark exactly one choice as right, with `- [x]`');
    const choice = ({ checked, children: [first, ...rest] }: ListItem) => ({
      words: first?.type === 'paragraph' ? prose.words(first.children) : [],
      right: checked === true,
      why: prose.blocks(
        rest.flatMap((node) =>
          node.type === 'list' ? node.children.flatMap((item) => item.children) : node,
        ),
      ),
    });
    return { kind: 'predict', question, choices: list.children.map(choice), reveal: prose.blocks(reveal) };
  }
}

function split(node: Directive) {
  if (node.type === 'leafDirective') return { label: node.children, body: [] };
  const [first, ...rest] = node.children;
  const labelled = first?.type === 'paragraph' && first.data?.directiveLabel;
  return labelled ? { label: first.children, body: rest } : { label: [], body: node.children };
}
