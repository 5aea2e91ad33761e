import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { Inspection, VariableRow } from '../../engine/debug/types';
import { Prose } from '../controls/Prose';
import { showInEditor } from '../store/files';
import { formatCount } from '../wording';
import { Section } from './Section';
import { openRow, reselect, useDebugger } from './store';

const PAGE = 16;

function Row({
  row,
  open,
  tools,
}: {
  readonly row: VariableRow;
  readonly open: boolean;
  readonly tools?: ReactNode;
}) {
  const { path, depth, name, type, text, missing, hue, children, cell } = row;
  const value = missing ? <Prose text={text} /> : text;
  return (
    <li className="variable" data-name={name} style={{ paddingLeft: depth * 12 }}>
      {children > 0 ? (
        <button
          className={`variable-name hue-${hue}`}
          title={type}
          aria-expanded={open}
          onClick={() => openRow(path, open ? 0 : PAGE)}
        >
          <ChevronRight size={12} />
          <span>{name}</span>
        </button>
      ) : (
        <span className={`variable-name hue-${hue}`} title={type}>
          <span>{name}</span>
        </span>
      )}
      {cell ? (
        <button
          className="variable-value"
          data-missing={missing}
          title={`${text}: see who wrote and read it`}
          onClick={() => reselect({ cell })}
        >
          {value}
        </button>
      ) : (
        <span className="variable-value" data-missing={missing} title={text}>
          {value}
        </span>
      )}
      {tools}
    </li>
  );
}

/** `tools` go on the first row. */
export function VariableTree({
  rows,
  tools,
}: {
  readonly rows: readonly VariableRow[];
  readonly tools?: ReactNode;
}) {
  const openRows = useDebugger((state) => state.openRows);
  const shownOf = ({ path }: VariableRow) => (Object.hasOwn(openRows, path) ? openRows[path] : 0);
  // An open row offers the rest of its children after the last row below it.
  const endingAt = (index: number) =>
    rows
      .filter((row) => shownOf(row) > 0 && row.children > shownOf(row))
      .filter(
        ({ path }) =>
          rows[index].path.startsWith(`${path}/`) && !rows.at(index + 1)?.path.startsWith(`${path}/`),
      )
      .reverse();
  return (
    <ul className="variables">
      {rows.map((row, index) => (
        <Fragment key={row.path}>
          <Row row={row} open={shownOf(row) > 0} tools={index === 0 && tools} />
          {endingAt(index).map((parent) => (
            <li key={parent.path} style={{ paddingLeft: parent.depth * 12 + 26 }}>
              <button className="text-button" onClick={() => openRow(parent.path, 2 * shownOf(parent))}>
                {formatCount(parent.children - shownOf(parent))} more
              </button>
            </li>
          ))}
        </Fragment>
      ))}
    </ul>
  );
}

export function Variables({
  inspection: { thread, variables, absent },
}: {
  readonly inspection: Inspection;
}) {
  return (
    <Section label="Variables" tools={variables.length > 0 && <span className="muted">{thread}</span>}>
      {absent && <p className="muted inspector-sentence">{absent}.</p>}
      {variables.length > 0 ? <VariableTree rows={variables} /> : <p className="muted">None at this step.</p>}
    </Section>
  );
}

export function CallStack({
  inspection,
  onChoose,
}: {
  readonly inspection: Inspection;
  readonly onChoose: (frame: number) => void;
}) {
  if (inspection.frames.length === 0) return null;
  return (
    <Section label="Call stack">
      <ul>
        {inspection.frames.map(({ name, side, span }, index) => (
          <li key={index}>
            <button
              className="inspector-row"
              aria-current={index === inspection.frame}
              onClick={() => {
                onChoose(index);
                showInEditor(span);
              }}
            >
              <code className={`hue-${side}`}>{name}</code>
              <span className="muted">
                {side === 'host' ? 'host' : 'GPU'}, line {span.line}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
