import { type FormEvent, useState } from 'react';
import type { Inspection, WatchResult } from '../../engine/debug/types';
import { RemoveButton, Section } from './Section';
import { addWatch, removeWatch, reselect } from './store';
import { VariableTree } from './Variables';

function LaneValues({
  watch: { expression, lanes = [] },
  focused,
}: {
  readonly watch: WatchResult;
  readonly focused: number;
}) {
  const present = lanes.filter((lane) => lane !== null);
  if (present.length < 2) return null;
  if (present.every(({ text }) => text === present[0].text))
    return present[0].missing ? null : (
      <p className="muted lane-note">The same in all {present.length} lanes</p>
    );
  const longest = Math.max(...present.map(({ text, missing }) => (missing ? 1 : text.length)));
  const columns = longest <= 3 ? 8 : longest <= 7 ? 4 : 2;
  return (
    <div
      className="lane-values"
      role="group"
      aria-label={`${expression} in each lane`}
      style={{ gridTemplateColumns: `18px repeat(${columns}, minmax(0, 1fr))` }}
    >
      {lanes.flatMap((value, lane) => [
        lane % columns === 0 && (
          <span key={`row ${lane}`} className="muted" aria-hidden>
            {lane}
          </span>
        ),
        <button
          key={lane}
          data-lane={lane}
          aria-label={`Lane ${lane}: ${value?.text ?? 'not running'}`}
          title={`Lane ${lane}: ${value?.text ?? 'not running'}`}
          aria-pressed={lane === focused}
          tabIndex={lane === focused ? 0 : -1}
          onClick={() => reselect({ lane })}
          onKeyDown={(event) => {
            const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
            if (by === undefined) return;
            event.preventDefault();
            event.currentTarget.parentElement
              ?.querySelector<HTMLElement>(`[data-lane="${lane + by}"]`)
              ?.focus();
          }}
        >
          {value ? (value.missing ? '?' : value.text) : '·'}
        </button>,
      ])}
    </div>
  );
}

export function Watches({ inspection: { watches, lane } }: { readonly inspection: Inspection }) {
  const [typed, setTyped] = useState('');
  function submit(event: FormEvent) {
    event.preventDefault();
    addWatch(typed);
    setTyped('');
  }
  return (
    <Section label="Watch">
      {watches.map((watch) => (
        <div key={watch.expression} data-watch={watch.expression}>
          <VariableTree
            rows={watch.rows}
            tools={
              <RemoveButton
                label={`Stop watching ${watch.expression}`}
                onClick={() => removeWatch(watch.expression)}
              />
            }
          />
          <LaneValues watch={watch} focused={lane} />
        </div>
      ))}
      <form onSubmit={submit}>
        <input
          className="field"
          aria-label="Add a watch expression"
          placeholder="An expression, to see in all 32 lanes"
          value={typed}
          spellCheck={false}
          autoCapitalize="off"
          onChange={(event) => setTyped(event.target.value)}
        />
      </form>
    </Section>
  );
}
