import { ExternalLink } from 'lucide-react';
import { Dock } from '../dock/Dock';
import { CodePane } from '../editor/CodePane';
import { Listing } from '../editor/Listing';
import { Caption } from '../stage/Caption';
import { CurrentView, ViewTabs } from '../stage/ViewTabs';
import { usePage } from '../store/page';
import { useLink } from '../store/share';
import { useStore } from '../store/state';
import { Transport } from '../transport/Transport';
import { useSize } from '../views/parts/use-size';
import './embed.css';
import { EMBED, type EmbedOptions } from './options';

const LINE_HEIGHT = 20;

function Excerpt() {
  const [measure, size] = useSize();
  return (
    <div className="embed-excerpt" ref={measure}>
      {size && <Listing length={Math.max(3, Math.floor(size.height / LINE_HEIGHT) - 2)} follow />}
    </div>
  );
}

function Program({ options }: { readonly options: EmbedOptions }) {
  return (
    <main className="embed" data-code={options.code}>
      {(options.code !== 'hide' || options.console) && (
        <div className="embed-side">
          {options.code === 'edit' && <CodePane />}
          {options.code === 'read' && <Excerpt />}
          {options.console && <Dock />}
        </div>
      )}
      <section className="run-pane" aria-label="Run">
        {options.controls && <Transport />}
        <Caption />
        {options.tabs ? (
          <ViewTabs />
        ) : (
          <div className="view-page">
            <CurrentView />
          </div>
        )}
      </section>
    </main>
  );
}

function Credit() {
  const title = useStore((state) => state.project.title);
  const crumbs = usePage((page) => page.crumbs);
  const link = useLink(true);
  return (
    <footer className="embed-credit">
      <h1>{crumbs?.[1] ?? title}</h1>
      {typeof link === 'string' && (
        <a href={link} target="_blank" rel="noopener">
          Open in Warpwalk <ExternalLink size={12} />
        </a>
      )}
    </footer>
  );
}

/** The page inside someone else's: a program or a lesson, with no top bar. */
export default function Embed() {
  const { Body } = usePage();
  return (
    <>
      {Body ? <Body /> : EMBED && <Program options={EMBED} />}
      <Credit />
    </>
  );
}
