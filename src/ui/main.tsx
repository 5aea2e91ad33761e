import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './theme.css';
import './base.css';
import { App } from './App';
import { startShortcuts } from './commands';
import { startEmbed } from './embed/start';
import { startOffline } from './offline/start';
import { startLecture } from './present/start';
import { followEdits } from './debugger/store';
import { startWorkspace } from './store/open';
import { startPlayback } from './store/player';
import { startTheme } from './store/theme';

startTheme();
startPlayback();
followEdits();
startShortcuts();
// Not a top-level `await`: opening a link imports code that imports this bundle, and each would wait for the other.
void startWorkspace().then(() => {
  startLecture();
  startEmbed();
  startOffline();
  createRoot(document.getElementById('root') as HTMLElement).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
});
