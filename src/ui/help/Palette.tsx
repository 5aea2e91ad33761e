import { Dialog } from 'radix-ui';
import { type KeyboardEvent, useState } from 'react';
import { type Command, COMMANDS, isEnabled, keyLabel } from '../commands';
import { Prose } from '../controls/Prose';
import { EXAMPLES } from '../examples';
import { openExample } from '../store/open';
import { useStore } from '../store/state';
import { togglePalette } from './store';
import { useGlossary } from './terms';

interface Entry extends Partial<Command> {
  readonly label: string;
  readonly detail?: string;
}

/** Commands, then examples, then the glossary's terms, which show only once something is typed. */
function entriesFor(query: string): Entry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const state = useStore.getState();
  const terms = words.length > 0 ? [...new Set(useGlossary.getState()?.entries.values())] : [];
  return [
    ...Object.values<Command>(COMMANDS).filter(
      (command) => command !== COMMANDS.palette && isEnabled(command, state),
    ),
    ...EXAMPLES.map((example) => ({
      label: `Open example: ${example.title}`,
      run: () => openExample(example),
    })),
    { label: 'Licences of the parts that Warpwalk uses', run: () => void open('notices.txt') },
    ...terms.map(({ term, meaning }) => ({ label: term, detail: meaning })),
  ].filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
}

function perform({ run }: Entry): void {
  if (!run) return;
  togglePalette();
  run();
}

export function Palette() {
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const [opener] = useState(document.activeElement);
  const entries = entriesFor(query);

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if ((!by && event.key !== 'Enter') || entries.length === 0) return;
    event.preventDefault();
    if (by) setActive((active + by + entries.length) % entries.length);
    else perform(entries[active]);
  }

  return (
    <Dialog.Root open onOpenChange={togglePalette}>
      <Dialog.Overlay className="palette-shade" />
      <Dialog.Content
        className="popup palette"
        aria-describedby={undefined}
        onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
      >
        <Dialog.Title hidden>Commands</Dialog.Title>
        <input
          autoFocus
          role="combobox"
          aria-label="Find a command, an example or a term"
          placeholder="Find a command, an example or a term"
          aria-expanded
          aria-controls="palette-list"
          aria-activedescendant={entries.length > 0 ? `palette-${active}` : undefined}
          value={query}
          spellCheck={false}
          onChange={(event) => {
            setQuery(event.target.value);
            setActive(0);
          }}
          onKeyDown={onKeyDown}
        />
        <div id="palette-list" role="listbox" aria-label="Matches" tabIndex={0} hidden={entries.length === 0}>
          {entries.map((entry, index) => (
            <div
              key={`${index} ${entry.label}`}
              id={`palette-${index}`}
              ref={index === active ? (row) => void row?.scrollIntoView({ block: 'nearest' }) : undefined}
              className="menu-item"
              role="option"
              aria-selected={index === active}
              data-highlighted={index === active ? '' : undefined}
              onPointerMove={() => setActive(index)}
              onClick={() => perform(entry)}
            >
              <span>
                {entry.label}{' '}
                {entry.detail && (
                  <small>
                    <Prose text={entry.detail} />
                  </small>
                )}
              </span>
              <span className="keys">
                {entry.keys?.map((key) => (
                  <kbd key={key}>{keyLabel(key)}</kbd>
                ))}
              </span>
            </div>
          ))}
        </div>
        <p className="muted" role="status">
          {entries.length === 0
            ? 'Nothing matches.'
            : 'F keys and Ctrl keys also work while you type. In the editor, Ctrl+M lets Tab move out.'}
        </p>
      </Dialog.Content>
    </Dialog.Root>
  );
}
