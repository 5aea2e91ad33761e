// A parsed lesson and a parsed course. All of it is plain data, so it crosses to the page as it is.
import type { Hue, Selection, ViewName } from '../engine/scene/types';
import type { Gpu, SourceText } from '../share';

/** Something wrong in a lesson or a course file. Names are in backticks. */
export interface Mistake {
  readonly line: number;
  readonly message: string;
}

export type Inline =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'maths'; readonly text: string; readonly line: number }
  | { readonly kind: 'break' }
  | { readonly kind: 'strong' | 'emphasis' | 'delete' | 'code'; readonly words: Words }
  /** `target` is an HTTP or mail address, a lesson's id, or a glossary term. */
  | { readonly kind: 'link' | 'lesson' | 'term'; readonly target: string; readonly words: Words }
  | { readonly kind: 'hue'; readonly hue: Hue; readonly words: Words }
  | { readonly kind: 'image'; readonly url: string; readonly text: string }
  /** An index into its stage's `values`. */
  | { readonly kind: 'value'; readonly index: number };

export type Words = readonly Inline[];

export type Block =
  | { readonly kind: 'paragraph' | 'heading' | 'listing'; readonly words: Words }
  | { readonly kind: 'formula'; readonly text: string; readonly line: number }
  | { readonly kind: 'rule' }
  | { readonly kind: 'quote'; readonly body: Prose }
  /** `start` is the first number of a numbered list. */
  | { readonly kind: 'list'; readonly start?: number; readonly items: readonly Prose[] }
  | { readonly kind: 'table'; readonly rows: readonly (readonly Words[])[] };

export type Prose = readonly Block[];

/** Lines of a file, counted from 1, both ends included. */
export interface LineRange {
  readonly from: number;
  readonly to: number;
}

/** A file as the reader sees it, with its `//@` comments taken out. */
export interface Listing extends SourceText {
  readonly labels: ReadonlyMap<string, number>;
  readonly editable: readonly LineRange[];
}

export interface Settings {
  readonly gpu: Gpu;
  readonly seed: number;
  readonly args: string;
  readonly stdin: string;
  readonly targets: readonly string[];
  readonly secondProcess: boolean;
}

export interface Program {
  readonly name: string;
  readonly line: number;
  readonly title?: string;
  readonly files: readonly Listing[];
  readonly settings: Settings;
  /** What must go wrong, and what else may. */
  readonly expect: readonly string[];
  readonly allow: readonly string[];
}

/** A line of a program. `column` is where the anchor's text starts, unless it was a label. */
export interface Anchor {
  readonly file: number;
  readonly line: number;
  readonly column?: number;
  readonly length?: number;
}

export const EVENTS = [
  'start',
  'end',
  'launch',
  'kernel-start',
  'kernel-end',
  'copy',
  'migration',
  'hazard',
] as const;

export interface Place {
  /** An event, or the text of an anchor. */
  readonly at: string;
  readonly launch?: number;
  readonly visit?: number;
  readonly block?: number;
  readonly warp?: number;
  readonly thread?: number;
}

export interface Show {
  readonly kind: 'show';
  readonly line: number;
  /** With one it is a button. */
  readonly label?: Words;
  readonly program: string;
  readonly against?: string;
  readonly place: Place;
  readonly view: ViewName | 'profile' | 'hazard';
  readonly selection: Selection;
}

export interface Knob {
  readonly kind: 'knob';
  readonly line: number;
  readonly label?: Words;
  readonly name: string;
  readonly program?: string;
  readonly choices: readonly { readonly value: string; readonly label: string }[];
}

/** The value of each knob that has been turned, by its name. */
export type Turns = ReadonlyMap<string, string>;

export interface Prediction {
  readonly kind: 'predict';
  readonly question: Words;
  readonly choices: readonly { readonly words: Words; readonly right: boolean; readonly why: Prose }[];
  readonly reveal: Prose;
}

export interface Excerpt {
  readonly kind: 'excerpt';
  readonly program: string;
  readonly file: number;
  readonly lines: LineRange;
}

export interface Note {
  readonly kind: 'note' | 'then-now';
  readonly label?: Words;
  readonly body: Prose;
}

export type Part = Block | Show | Knob | Prediction | Excerpt | Note;

/** An expression, and the program that its bare quantities belong to. */
export interface Value {
  readonly line: number;
  readonly source: string;
  readonly program?: string;
}

export interface Claim extends Value {
  readonly always: boolean;
}

export interface Check {
  readonly line: number;
  readonly label: string;
  readonly weight: number;
  readonly cases: readonly string[];
  readonly safe: boolean;
  readonly budget?: string;
}

export interface Exercise {
  readonly line: number;
  readonly kind: 'write' | 'fix' | 'optimise';
  readonly program: string;
  readonly results: readonly string[];
  readonly output?: 'in-order' | 'any-order';
  readonly tolerance: number;
  readonly hostWork: boolean;
  readonly checks: readonly Check[];
  readonly hints: readonly Prose[];
  readonly explanation: Prose;
}

export interface Stage {
  readonly id: string;
  readonly line: number;
  readonly title: string;
  readonly parts: readonly Part[];
  /** What is on show before any of its own `::show`s. Absent in a lesson with no program. */
  readonly opening?: Show;
  readonly values: readonly Value[];
  readonly claims: readonly Claim[];
  readonly answers: readonly string[];
  readonly exercise?: Exercise;
}

export interface Term {
  readonly name: string;
  readonly also: readonly string[];
  readonly meaning: Prose;
  readonly lesson?: string;
}

/** A use of something that the course may define. */
export interface Reference {
  readonly kind: 'term' | 'lesson' | 'question';
  readonly name: string;
  readonly line: number;
}

export interface Lesson {
  readonly id: string;
  readonly title: string;
  readonly misconception?: Words;
  readonly summary?: Words;
  /** Each program with an edit region also has its `NAME_solution`. */
  readonly programs: ReadonlyMap<string, Program>;
  readonly stages: readonly Stage[];
  readonly terms: readonly Term[];
  readonly references: readonly Reference[];
}

export interface Question {
  readonly id: string;
  readonly ask: Words;
  readonly answer: Prose;
  readonly verdict?: string;
  readonly topic?: string;
}

export interface Week {
  readonly label: string;
  readonly title: string;
  readonly lessons: readonly { readonly id: string; readonly file: string; readonly line: number }[];
}

export interface Course {
  readonly title: string;
  readonly summary?: Words;
  readonly weeks: readonly Week[];
  readonly terms: readonly Term[];
  readonly questions: readonly Question[];
}
