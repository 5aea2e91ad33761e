import { useEffect, useEffectEvent, useState } from 'react';
import { keyLabel } from '../commands';
import { Dock } from '../dock/Dock';
import { CodePane } from '../editor/CodePane';
import { Caption } from '../stage/Caption';
import { TABS } from '../stage/tabs';
import { CurrentView } from '../stage/ViewTabs';
import { openTab, useStore } from '../store/state';
import { useSize } from '../views/parts/use-size';
import type { Action, Deck } from './deck';
import { FollowAlong } from './FollowAlong';
import './present.css';
import { leaveLecture } from './start';

/** The slide is laid out at this size and enlarged to fit, so on a 1920 by 1080 screen all type is doubled. */
const SLIDE = { width: 960, height: 540 };
const LONG_TITLE = 34;

const GENERAL_KEYS = [
  ['← →', 'Step back or forward'],
  ['Space', 'Play or pause'],
  ['1 to 6', 'Another view'],
  ['T', 'Light or dark'],
];

type Sheet = 'qr' | 'keys' | 'blank';
type Side = 'editor' | 'console';

/** These come before the page's own shortcuts. In a text field only the clicker's keys and Esc do. */
function useKeys(actions: readonly Action[]): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest('.popup, [role=dialog]')) return;
    const typing = target.closest('input:not([type=range], [type=checkbox]), textarea, .monaco-editor');
    if (typing && event.key === 'Escape') return void setTimeout(() => target.blur());
    if (typing && !event.key.startsWith('Page')) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = actions.find(({ keys }) => keys.includes(key));
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action.run();
  });
  useEffect(() => {
    addEventListener('keydown', onKey, { capture: true });
    return () => removeEventListener('keydown', onKey, { capture: true });
  }, []);
}

/** The browser keeps Esc for itself while the page fills the screen. */
function useLeaveWithFullScreen(): void {
  useEffect(() => {
    const onChange = () =>
      document.fullscreenElement ||
      document.activeElement?.closest('input, textarea, .monaco-editor') ||
      leaveLecture();
    document.addEventListener('fullscreenchange', onChange);
    return () => document.removeEventListener('fullscreenchange', onChange);
  }, []);
}

function Title({ deck: { title, rename } }: { readonly deck: Deck }) {
  const size = { fontSize: Math.max(22, Math.min(38, (38 * LONG_TITLE) / title.length)) };
  return (
    <h1 style={size} aria-label={title}>
      {rename ? (
        <input
          aria-label="Title"
          value={title}
          maxLength={60}
          spellCheck={false}
          onChange={(event) => rename(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
        />
      ) : (
        title
      )}
    </h1>
  );
}

function Slides({ deck: { slides, index, go } }: { readonly deck: Deck }) {
  return (
    <nav className="lecture-slides" aria-label="Slides">
      {slides.map((title, at) => (
        <button
          key={at}
          aria-label={title}
          title={title}
          aria-current={at === index && 'step'}
          data-seen={at <= index}
          onClick={() => go(at)}
        />
      ))}
    </nav>
  );
}

function KeyList({ actions }: { readonly actions: readonly Action[] }) {
  const own = actions.map(({ keys, label }) => [keyLabel(keys[0]).replace('Page', 'Page '), label]);
  return (
    <dl className="lecture-sheet lecture-keys" aria-label="Keys">
      {[...own, ...GENERAL_KEYS].map(([key, label]) => (
        <div key={key}>
          <dt>
            <kbd>{key}</kbd>
          </dt>
          <dd>{label}</dd>
        </div>
      ))}
    </dl>
  );
}

/** One view in large type, under a title and the step's sentence. */
export function Lecture({ deck }: { readonly deck: Deck }) {
  const [measure, size] = useSize();
  const [sheet, setSheet] = useState<Sheet>();
  const [side, setSide] = useState<Side>();
  const view = TABS[useStore(openTab)].label;
  const toggleSheet = (name: Sheet) => setSheet(sheet === name ? undefined : name);
  const toggleSide = (name: Side) => setSide(side === name ? undefined : name);
  const unlessCovered = (run: () => void) => () => (sheet ? setSheet(undefined) : run());
  const actions: Action[] = [
    // Some clickers send the vertical arrows, and with a card up there is nothing to step through.
    {
      keys: ['PageDown', 'ArrowDown', ...(deck.card ? ['ArrowRight'] : [])],
      label: 'Reveal, or go on',
      run: unlessCovered(deck.next),
    },
    {
      keys: ['PageUp', 'ArrowUp', ...(deck.card ? ['ArrowLeft'] : [])],
      label: 'Go back',
      run: unlessCovered(deck.previous),
    },
    ...(deck.actions ?? []),
    {
      keys: ['e'],
      label: deck.knobs ? 'Edit the code, and turn knobs' : 'Edit the code',
      run: () => toggleSide('editor'),
    },
    { keys: ['o'], label: 'Show the output', run: () => toggleSide('console') },
    { keys: ['q'], label: 'Show the QR code large', run: () => toggleSheet('qr') },
    { keys: ['b', '.'], label: 'Blank the screen', run: () => toggleSheet('blank') },
    {
      keys: ['f', 'F5'],
      label: 'Fill the screen',
      run: () => void document.documentElement.requestFullscreen().catch(() => undefined),
    },
    { keys: ['?'], label: 'List these keys', run: () => toggleSheet('keys') },
    {
      keys: ['Escape'],
      label: 'Close, or leave',
      run: unlessCovered(() => (side ? setSide(undefined) : leaveLecture())),
    },
  ];
  useKeys(actions);
  useLeaveWithFullScreen();
  const zoom = size && Math.min(size.width / SLIDE.width, size.height / SLIDE.height);
  return (
    <main className="lecture-frame" ref={measure}>
      {zoom !== undefined && (
        <div className="lecture" style={{ zoom }}>
          <header>
            <div>
              <Title deck={deck} />
              {!deck.card && <Caption />}
            </div>
            <FollowAlong large={sheet === 'qr'} onToggle={() => toggleSheet('qr')} />
          </header>
          <div className="lecture-body" data-side={side}>
            {side && (
              <div className="lecture-side">
                {side === 'editor' && deck.knobs}
                {side === 'editor' ? <CodePane /> : <Dock />}
              </div>
            )}
            {deck.card && deck.code && !side && <div className="lecture-code">{deck.code}</div>}
            {deck.card ? (
              <section className="lecture-card" aria-label="Question" tabIndex={0}>
                {deck.card}
              </section>
            ) : (
              <div className="view-page">
                <CurrentView />
              </div>
            )}
          </div>
          <footer>
            <p>
              <b>Warpwalk</b> {!deck.card && `${view} view`}
            </p>
            <Slides deck={deck} />
            <p>
              <button onClick={deck.next}>
                <kbd>↓</kbd> next
              </button>
              <span>
                <kbd>← →</kbd> step
              </span>
              <button aria-expanded={sheet === 'keys'} onClick={() => toggleSheet('keys')}>
                <kbd>?</kbd> keys
              </button>
              <button onClick={leaveLecture}>
                <kbd>Esc</kbd> leave
              </button>
            </p>
          </footer>
          {sheet === 'keys' && <KeyList actions={actions} />}
          {sheet === 'blank' && <div className="lecture-blank" onClick={() => setSheet(undefined)} />}
        </div>
      )}
    </main>
  );
}
