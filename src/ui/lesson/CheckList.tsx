import { Check, Circle, X } from 'lucide-react';
import type { WrongCell } from '../../lessons/exercise/buffers';
import type { Failure } from '../../lessons/exercise/verdict';
import type { Exercise } from '../../lessons/model';
import { Prose } from '../controls/Prose';
import { formatCount } from '../wording';
import { showFailure, useExercise } from './exercise';

function Cells({ cell }: { readonly cell: WrongCell }) {
  const { around, buffer, count, outOf } = cell;
  const row = (label: string, side: 'got' | 'wanted') => (
    <tr>
      <th scope="row">{label}</th>
      {around.map((each) => (
        <td
          key={each.name}
          data-wrong={side === 'got' && !each.right}
          data-unwritten={each[side] === undefined}
        >
          {each[side] ?? <span className="hidden-words">never written</span>}
        </td>
      ))}
    </tr>
  );
  return (
    <div className="scrolls" tabIndex={0}>
      <table className="wrong-cells">
        <caption>
          {formatCount(count)} of {formatCount(outOf)} wrong
        </caption>
        <tbody>
          <tr>
            <th scope="row">
              <code>{buffer}</code>
            </th>
            {around.map(({ name }) => (
              <th key={name} scope="col" data-first={name === cell.name}>
                {name.slice(buffer.length) || 'value'}
              </th>
            ))}
          </tr>
          {row('Yours', 'got')}
          {row('Right', 'wanted')}
        </tbody>
      </table>
    </div>
  );
}

function lookAt({ cell, about }: Failure): string {
  if (cell) return cell.got === undefined ? 'Show the cell' : 'Show the step that wrote it';
  if (about === 'hazard') return 'Show the hazard';
  if (about === 'budget') return 'Show the counts';
  return about === 'source' ? 'Show the line' : 'Run this case';
}

function Reason({ failure, stale }: { readonly failure: Failure; readonly stale: boolean }) {
  const { case: words, seed, line, cell, message } = failure;
  const where = [
    words && `With ${words.includes('=') ? '' : 'arguments '}\`${words}\``,
    seed !== undefined && `schedule ${seed}`,
    line && `line ${line}`,
  ];
  const context = where.filter(Boolean).join(', ');
  return (
    <div className="failure">
      {context && (
        <p className="failure-case">
          <Prose text={context} />
        </p>
      )}
      <p>
        <Prose text={message} />
      </p>
      {cell && <Cells cell={cell} />}
      {!stale && (words !== undefined || line !== undefined) && (
        <button className="button small" onClick={() => void showFailure(failure)}>
          {lookAt(failure)}
        </button>
      )}
    </div>
  );
}

/** `stale`: the code has been edited since it was checked. */
export function CheckList({ exercise, stale }: { readonly exercise: Exercise; readonly stale: boolean }) {
  const verdict = useExercise((state) => state.verdict);
  const { refusal } = verdict ?? {};
  return (
    <>
      {refusal && <Reason failure={refusal} stale={stale} />}
      <ul className="checks" aria-label="Checks">
        {exercise.checks.map(({ label }, index) => {
          const result = refusal ? undefined : verdict?.checks[index];
          const failure = result?.failure;
          const Icon = !result ? Circle : result.passed ? Check : X;
          const state = !result ? 'not checked' : result.passed ? 'passed' : 'failed';
          // Every check needs the right results, so one fault often fails several in the same words.
          const repeated = verdict?.checks
            .slice(0, index)
            .some((earlier) => earlier.failure?.message === failure?.message);
          return (
            <li key={index} data-state={state}>
              <Icon size={15} strokeWidth={result ? 2.6 : 1.6} role="img" aria-label={state} />
              <div>
                <Prose text={label} />
                {failure &&
                  (repeated ? (
                    <p className="failure muted">For the same reason.</p>
                  ) : (
                    <Reason failure={failure} stale={stale} />
                  ))}
              </div>
            </li>
          );
        })}
      </ul>
    </>
  );
}
