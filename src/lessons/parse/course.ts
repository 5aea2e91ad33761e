import type { Course, Mistake, Question, Term, Week } from '../model';
import { idOfFile } from './lesson';
import { Mistakes } from './mistakes';
import { ProseReader } from './prose';
import { savedLines } from './saved-text';
import { Field } from './yaml';

export interface ParsedCourse {
  readonly course?: Course;
  readonly mistakes: readonly Mistake[];
}

const MOST_LESSONS = 200;

/** Beside the course file or below it, so that opening a course never reaches anywhere else. */
const LESSON_PATH = /^(?:[\p{L}\p{N}_][\p{L}\p{N}_ .-]*\/)*[\p{L}\p{N}_][\p{L}\p{N}_ .-]*\.md$/u;

/** Never throws. */
export function parseCourse(text: string): ParsedCourse {
  const mistakes = new Mistakes();
  const root = mistakes.at(1, () => Field.parse(savedLines(text), 1, mistakes));
  const course = root?.hasKnownFormat() ? readCourse(root, mistakes) : undefined;
  return { course, mistakes: mistakes.list() };
}

function readCourse(root: Field, mistakes: Mistakes): Course {
  const prose = new ProseReader(mistakes);
  const keys = ['format', 'title', 'summary', 'weeks', 'lessons', 'glossary', 'questions'] as const;
  const { title, summary, weeks, lessons, glossary, questions } = root.fields(keys, ['title']);
  const ids = new Set<string>();

  function readLessons(list: Field | undefined): Week['lessons'] {
    return (list?.items() ?? []).flatMap((item) => {
      const file = item.text();
      const id = idOfFile(file);
      if (!LESSON_PATH.test(file))
        mistakes.add(item.line, `\`${file}\` is not a \`.md\` file beside this one or below it`);
      else if (ids.has(id)) mistakes.add(item.line, `two lessons are called \`${id}\``);
      else if (ids.add(id).size > MOST_LESSONS)
        mistakes.add(1, `a course can have at most ${MOST_LESSONS} lessons`);
      else return { id, file, line: item.line };
      return [];
    });
  }

  function readWeek(week: Field, index: number): Week {
    const fields = week.fields(['title', 'label', 'lessons'], ['lessons']);
    const label = fields.label?.text() ?? `Week ${index + 1}`;
    return { label, title: fields.title?.text() ?? '', lessons: readLessons(fields.lessons) };
  }

  function readTerm(term: Field): Term {
    const fields = term.isText() ? undefined : term.fields(['meaning', 'also', 'lesson'], ['meaning']);
    const meaning = fields ? fields.meaning : term;
    return {
      name: term.name,
      also: fields?.also?.items().map((item) => item.text()) ?? [],
      meaning: meaning ? prose.fromText(meaning.text(), meaning.line) : [],
      lesson: fields?.lesson?.text(),
    };
  }

  function readQuestion(question: Field): Question {
    const { ask, answer, verdict, topic } = question.fields(
      ['ask', 'answer', 'verdict', 'topic'],
      ['ask', 'answer'],
    );
    return {
      id: question.name,
      ask: ask ? prose.wordsFromText(ask.text(), ask.line) : [],
      answer: answer ? prose.fromText(answer.text(), answer.line) : [],
      verdict: verdict?.text(),
      topic: topic?.text(),
    };
  }

  if (!weeks === !lessons) mistakes.add(1, 'a course has either `weeks:` or `lessons:`');
  return {
    title: title?.text() ?? 'Untitled',
    summary: summary && prose.wordsFromText(summary.text(), summary.line),
    weeks: weeks?.items().map(readWeek) ?? [{ label: '', title: '', lessons: readLessons(lessons) }],
    terms: glossary?.entries().map(readTerm) ?? [],
    questions: questions?.entries().map(readQuestion) ?? [],
  };
}
