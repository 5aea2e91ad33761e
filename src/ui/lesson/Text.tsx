// A lesson's words. They arrive as a tree with no HTML in it.
import { Popover } from 'radix-ui';
import { createContext, lazy, type ReactNode, Suspense, useContext, useState } from 'react';
import type { Block, Inline, Prose, Term, Words } from '../../lessons/model';
import { findTerm, shortLink } from '../../worker/client';
import { Boundary } from '../controls/Boundary';
import { Prose as Message } from '../controls/Prose';
import './text.css';

const LazyMaths = lazy(() => import('./Maths'));

export interface Surroundings {
  readonly terms: readonly Term[];
  /** The course that `lesson:` links lead into. */
  readonly course?: string;
  readonly values?: readonly string[];
  readonly computing?: boolean;
}

export const SurroundingsContext = createContext<Surroundings>({ terms: [] });

function Maths({ text, display = false }: { readonly text: string; readonly display?: boolean }) {
  const plain = <code>{text}</code>;
  return (
    <Boundary retryOn={text} fallback={plain}>
      <Suspense fallback={plain}>
        <LazyMaths text={text} display={display} />
      </Suspense>
    </Boundary>
  );
}

function Value({ index }: { readonly index: number }) {
  const { values = [], computing } = useContext(SurroundingsContext);
  return (
    <span className="run-value" aria-busy={computing}>
      <Message text={values[index] ?? '…'} />
    </span>
  );
}

function TermButton({ name, children }: { readonly name: string; readonly children: ReactNode }) {
  const term = findTerm(useContext(SurroundingsContext).terms, name);
  if (!term) return children;
  return (
    <Popover.Root>
      <Popover.Trigger className="lesson-term">{children}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popup term-card lesson-text"
          sideOffset={6}
          collisionPadding={8}
          aria-label={term.name}
        >
          <h2>{term.name}</h2>
          <Blocks prose={term.meaning} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** Loading it would tell its server who is reading. */
function Picture({ url, text }: { readonly url: string; readonly text: string }) {
  const [wanted, setWanted] = useState(url.startsWith('data:'));
  if (wanted) return <img src={url} alt={text} referrerPolicy="no-referrer" />;
  return (
    <button className="button wraps" onClick={() => setWanted(true)}>
      Load {text ? `“${text}”` : 'an image'} from {url.split(/[/?#\\]/)[2]?.replace(/.*@/, '')}
    </button>
  );
}

function Piece({ inline }: { readonly inline: Inline }) {
  const { course } = useContext(SurroundingsContext);
  const words = 'words' in inline && <Inlines words={inline.words} />;
  switch (inline.kind) {
    case 'text':
      return inline.text;
    case 'break':
      return <br />;
    case 'maths':
      return <Maths text={inline.text} />;
    case 'value':
      return <Value index={inline.index} />;
    case 'image':
      return <Picture key={inline.url} url={inline.url} text={inline.text} />;
    case 'code':
      return <code>{words}</code>;
    case 'strong':
      return <strong>{words}</strong>;
    case 'emphasis':
      return <em>{words}</em>;
    case 'delete':
      return <del>{words}</del>;
    case 'hue':
      return <b className={`hued hue-${inline.hue}`}>{words}</b>;
    case 'term':
      return <TermButton name={inline.target}>{words}</TermButton>;
    case 'lesson':
      return <a href={shortLink({ kind: 'lesson', id: inline.target, course })}>{words}</a>;
    case 'link':
      return (
        <a href={inline.target} title={inline.target} target="_blank" rel="noreferrer">
          {words}
        </a>
      );
  }
}

export function Inlines({ words }: { readonly words: Words }) {
  return words.map((inline, index) => <Piece key={index} inline={inline} />);
}

function Table({ rows: [head, ...rows] }: { readonly rows: readonly (readonly Words[])[] }) {
  const cells = (row: readonly Words[], Cell: 'th' | 'td') =>
    row.map((words, index) => {
      const Tag = words.length > 0 ? Cell : 'td';
      return (
        <Tag key={index}>
          <Inlines words={words} />
        </Tag>
      );
    });
  return (
    <div className="scrolls" tabIndex={0}>
      <table>
        <thead>
          <tr>{cells(head, 'th')}</tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>{cells(row, 'td')}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function BlockText({ block }: { readonly block: Block }) {
  const words = 'words' in block && <Inlines words={block.words} />;
  switch (block.kind) {
    case 'paragraph':
      return <p>{words}</p>;
    case 'heading':
      return <h3>{words}</h3>;
    case 'listing':
      return <pre tabIndex={0}>{words}</pre>;
    case 'formula':
      return (
        <div className="scrolls" tabIndex={0}>
          <Maths text={block.text} display />
        </div>
      );
    case 'rule':
      return <hr />;
    case 'quote':
      return (
        <blockquote>
          <Blocks prose={block.body} />
        </blockquote>
      );
    case 'table':
      return <Table rows={block.rows} />;
    case 'list': {
      const items = block.items.map((item, index) => (
        <li key={index}>
          <Blocks prose={item} />
        </li>
      ));
      return block.start === undefined ? <ul>{items}</ul> : <ol start={block.start}>{items}</ol>;
    }
  }
}

export function Blocks({ prose }: { readonly prose: Prose }) {
  return prose.map((block, index) => <BlockText key={index} block={block} />);
}
