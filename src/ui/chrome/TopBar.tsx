import { ChevronDown, Cpu, Moon, Search, Sun } from 'lucide-react';
import type { Gpu } from '../../share';
import { GPUS } from '../../worker/client';
import { CommandButton } from '../controls/CommandButton';
import { Menu, MenuChoices, MenuItem } from '../controls/Menu';
import { EXAMPLES } from '../examples';
import { LessonsLink } from '../lesson/LessonsLink';
import { UpdateButton } from '../offline/UpdateButton';
import { PresentButton } from '../present/PresentButton';
import { TourInvitation } from '../help/Help';
import { changeSettings, renameProject } from '../store/files';
import { openExample } from '../store/open';
import { usePage } from '../store/page';
import { type Origin, useStore } from '../store/state';
import './chrome.css';
import { OpenMenu } from './OpenMenu';
import { ShareButton } from './ShareButton';

const GPU_WORDING: Record<Gpu, { label: string; detail: string }> = {
  toy: { label: 'Toy GPU · 4 SMs', detail: 'Small enough to watch blocks wait' },
  h100: { label: 'H100 · 132 SMs', detail: 'A data-centre GPU, sm_90' },
  t4: { label: 'T4 · 40 SMs', detail: 'Common in cloud notebooks, sm_75' },
};

const SHELVES: Record<Origin['kind'], string> = {
  example: 'Examples',
  link: 'From a link',
  new: 'My programs',
  saved: 'My programs',
};

function Brand() {
  return (
    <h1 className="brand">
      <svg width={22} height={22} viewBox="0 0 22 22" aria-hidden>
        <path
          d="M2 10v9M7.5 7.5v9.5M13 5v10M18.5 2.5v9.5"
          stroke="currentColor"
          strokeWidth={3.6}
          strokeLinecap="round"
        />
      </svg>
      <span>Warpwalk</span>
    </h1>
  );
}

function Title() {
  const shelf = useStore((state) => SHELVES[state.origin.kind]);
  const title = useStore((state) => state.project.title);
  const crumbs = usePage((state) => state.crumbs);
  if (crumbs) {
    return (
      <p className="project-title">
        <span className="muted">{crumbs[0]}</span>
        <span className="muted">/</span>
        <b>{crumbs[1]}</b>
      </p>
    );
  }
  return (
    <p className="project-title">
      <span className="muted">{shelf}</span>
      <span className="muted">/</span>
      <input
        aria-label="Name of the program"
        title="Click to rename"
        value={title}
        maxLength={60}
        spellCheck={false}
        onChange={(event) => renameProject(event.target.value)}
      />
    </p>
  );
}

function GpuMenu() {
  const gpu = useStore((state) => state.project.gpu);
  const { label } = GPU_WORDING[gpu];
  return (
    <Menu
      align="end"
      trigger={
        <button className="button" aria-label={`GPU: ${label}`}>
          <Cpu size={15} />
          <span className="wide-only">{label}</span>
          <ChevronDown size={13} className="wide-only muted" />
        </button>
      }
    >
      <MenuChoices
        value={gpu}
        choices={GPUS.map((value) => ({ value, ...GPU_WORDING[value] }))}
        onChoose={(chosen) => changeSettings({ gpu: chosen })}
      />
    </Menu>
  );
}

export function TopBar() {
  const theme = useStore((state) => state.theme);
  return (
    <header className="top-bar">
      <div className="top-bar-start">
        <Brand />
        <LessonsLink />
        <Menu trigger={<button className="quiet-button">Examples</button>}>
          {EXAMPLES.map((example) => (
            <MenuItem
              key={example.id}
              label={example.title}
              detail={example.summary}
              onSelect={() => openExample(example)}
            />
          ))}
        </Menu>
        <OpenMenu />
        <TourInvitation />
      </div>
      <Title />
      <div className="top-bar-end">
        <UpdateButton />
        <CommandButton command="palette" className="icon-button">
          <Search size={16} />
        </CommandButton>
        <CommandButton command="theme" className="icon-button wide-only">
          {theme === 'dark' ? <Sun size={16} /> : <Moon size={16} />}
        </CommandButton>
        <GpuMenu />
        <PresentButton />
        <ShareButton />
      </div>
    </header>
  );
}
