// The course's two lists to look things up in.
import { ArrowRight, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Question } from '../../lessons/model';
import { plainProse, plainWords, shortLink } from '../../worker/client';
import { type OpenCourse, useOutlines } from './courses';
import { ANSWERED } from './player';
import { Blocks, Inlines } from './Text';

interface SearchProps<Item> {
  readonly noun: string;
  readonly items: readonly Item[];
  readonly textOf: (item: Item) => string;
  readonly children: (found: readonly Item[]) => ReactNode;
}

function Searchable<Item>({ noun, items, textOf, children }: SearchProps<Item>) {
  const [query, setQuery] = useState('');
  const words = query.toLowerCase().match(/[\p{L}\p{N}_<>]+/gu) ?? [];
  const found = items.filter((item) => words.every((word) => textOf(item).toLowerCase().includes(word)));
  return (
    <>
      <div className="course-search">
        <Search size={15} aria-hidden />
        <input
          type="search"
          aria-label={`Search the ${noun}`}
          placeholder={`Search the ${noun}`}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <span className="muted" role="status">
          {found.length < items.length && `${found.length} of `}
          {items.length} {noun}
        </span>
      </div>
      {found.length === 0 && items.length > 0 && (
        <p className="muted">Nothing has all of those words. Try fewer.</p>
      )}
      {children(found)}
    </>
  );
}

export function Glossary({ course }: { readonly course: OpenCourse }) {
  const outlines = useOutlines();
  const local = course.entries.flatMap(
    (entry) => outlines.get(entry)?.terms.map((term) => ({ ...term, lesson: entry.id })) ?? [],
  );
  const sortKey = (name: string) => name.replace(/^[\W_]+/, '');
  const terms = [...course.terms, ...local].sort((a, b) => sortKey(a.name).localeCompare(sortKey(b.name)));
  return (
    <Searchable
      noun="terms"
      items={terms}
      textOf={({ name, also, meaning }) => [name, ...also, plainProse(meaning)].join(' ')}
    >
      {(found) => (
        <dl className="glossary lesson-text">
          {found.map(({ name, meaning, lesson }, index) => {
            const entry = course.entries.find(({ id }) => id === lesson);
            return (
              <div key={index}>
                <dt>{name}</dt>
                <dd>
                  <Blocks prose={meaning} />
                  {entry && (
                    <a href={shortLink({ kind: 'lesson', id: entry.id, course: course.from })}>
                      {outlines.get(entry)?.title ?? entry.id}
                    </a>
                  )}
                </dd>
              </div>
            );
          })}
        </dl>
      )}
    </Searchable>
  );
}

function Answer({ course, question }: { readonly course: OpenCourse; readonly question: Question }) {
  const outlines = useOutlines();
  const places = course.entries.flatMap((entry) => {
    const { title, stages = [] } = outlines.get(entry) ?? {};
    return stages
      .filter(({ answers }) => answers.includes(question.id))
      .map((stage) => ({ entry, title, stage }));
  });
  return (
    <li className="lesson-text">
      <h4>
        <span>
          <Inlines words={question.ask} />
        </span>
        {question.verdict && <small>{question.verdict}</small>}
      </h4>
      <Blocks prose={question.answer} />
      <p className="button-row">
        {places.map(({ entry, title, stage }) => (
          <a
            key={`${entry.id} ${stage.id}`}
            className="button wraps"
            href={shortLink({
              kind: 'lesson',
              id: entry.id,
              stage: stage.id + ANSWERED,
              course: course.from,
            })}
          >
            <span>
              <span className="muted">See it in {title}:</span> {stage.title}
            </span>
            <ArrowRight size={14} aria-hidden />
          </a>
        ))}
      </p>
    </li>
  );
}

export function Questions({ course }: { readonly course: OpenCourse }) {
  const textOf = ({ id, ask, answer, verdict, topic }: Question) =>
    [id, plainWords(ask), plainProse(answer), verdict, topic].join(' ');
  return (
    <Searchable noun="questions" items={course.questions} textOf={textOf}>
      {(found) =>
        [...new Set(found.map(({ topic }) => topic))].map((topic) => (
          <section key={topic ?? ''} className="week">
            <h3>{topic ?? 'Questions'}</h3>
            <ul className="answers">
              {found
                .filter((question) => question.topic === topic)
                .map((question) => (
                  <Answer key={question.id} course={course} question={question} />
                ))}
            </ul>
          </section>
        ))
      }
    </Searchable>
  );
}
