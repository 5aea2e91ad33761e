// What an address can open. docs/sharing.md gives each one's spelling.
import type { Viewpoint } from '../engine/viewpoint';
import type { Project } from './project';

export interface ProgramRoute {
  readonly kind: 'program';
  readonly project: Project;
  readonly at?: Viewpoint;
}

/** A lesson that travels whole in its link. */
export interface AuthoredRoute {
  readonly kind: 'authored';
  /** The Markdown file. */
  readonly text: string;
  readonly stage?: string;
}

/** A lesson of a course. */
export interface LessonRoute {
  readonly kind: 'lesson';
  readonly id: string;
  readonly stage?: string;
  /** The URL of the course file. The built-in course has none. */
  readonly course?: string;
}

export interface CourseRoute {
  readonly kind: 'course';
  /** Such as `glossary`. The map has none. */
  readonly page?: string;
  readonly course?: string;
}

export type Route = ProgramRoute | AuthoredRoute | LessonRoute | CourseRoute;

/** Its message is written for the user. */
export class LinkError extends Error {}

/** Tells our fragments from other ones, such as an anchor. */
export function isLink(fragment: string): boolean {
  return /^#([pl]\d|(lesson|course)([/?]|$))/.test(fragment);
}

/** The fragment, `#` included, of a route that holds no text of its own. */
export function shortLink(route: LessonRoute | CourseRoute): string {
  const parts = route.kind === 'lesson' ? [route.id, route.stage] : [route.page];
  const path = parts.flatMap((part) => (part === undefined ? [] : encodeURIComponent(part)));
  const query = route.course === undefined ? '' : `?${new URLSearchParams({ from: route.course })}`;
  return `#${[route.kind, ...path].join('/')}${query}`;
}

/** Throws for a fragment that `shortLink` could not have made. */
export function readShortLink(fragment: string): LessonRoute | CourseRoute {
  const { pathname, searchParams } = new URL(`route:${fragment.slice(1)}`);
  const [kind, first, second] = pathname.split('/').filter(Boolean).map(decodeURIComponent);
  const course = searchParams.get('from') ?? undefined;
  if (course !== undefined && !/^https?:$/.test(new URL(course, 'https://site').protocol))
    throw new TypeError('A course is fetched over HTTP.');
  if (kind === 'course') return { kind, page: first, course };
  if (first === undefined) throw new TypeError('The lesson has no name.');
  return { kind: 'lesson', id: first, stage: second, course };
}
