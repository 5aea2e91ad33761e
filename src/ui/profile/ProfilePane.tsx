import { Download, Pin } from 'lucide-react';
import { useEffect } from 'react';
import type { RunProfile, RunSnapshot } from '../../engine/profile';
import { HazardIcon } from '../controls/HazardIcon';
import { Menu, MenuItem } from '../controls/Menu';
import { Prose } from '../controls/Prose';
import { BlankStage } from '../stage/BlankStage';
import { changeSettings } from '../store/files';
import { usePage } from '../store/page';
import { useStore } from '../store/state';
import { Comparison } from './Comparison';
import { Findings } from './Findings';
import { KernelSection } from './KernelSection';
import { LineTable } from './LineTable';
import { useProfileMarks } from './marks';
import { RegistersField } from './Occupancy';
import './profile.css';
import { ProgramTime } from './ProgramTime';
import {
  chosenKernel,
  downloadCounts,
  downloadTrace,
  pinRun,
  type ProfilePage,
  refreshProfile,
  showPage,
  unpinRun,
  useProfile,
} from './store';
import { SweepPage } from './SweepPage';

const PAGES: Record<ProfilePage, string> = { run: 'This run', compare: 'Compare', sweep: 'Sweep' };
const REFRESH_MS = 1000;

/** Fetches the profile whenever the run comes to rest, and now and then while it goes on. */
function useFreshProfile(): void {
  const running = useStore(({ run }) => run?.state === 'running');
  const restingAt = useStore(({ run }) => (running ? undefined : run?.steps));
  const runNumber = useStore((state) => state.runNumber);
  useEffect(() => {
    void refreshProfile();
    if (!running) return undefined;
    const timer = setInterval(refreshProfile, REFRESH_MS);
    return () => clearInterval(timer);
  }, [running, restingAt, runNumber]);
}

/** Only the chosen kernel has heat, so that a slow copy or a slower kernel does not leave it cold. */
function useMarksInEditor(profile: RunProfile | undefined): void {
  const launchProfile = useProfile((state) => state.launchProfile);
  const kernel = useProfile(chosenKernel);
  useEffect(() => {
    const chosen = (launchProfile ?? kernel)?.lines ?? [];
    const others = (profile?.lines ?? []).filter(
      ({ file, line }) => !chosen.some((each) => each.file === file && each.line === line),
    );
    useProfileMarks.setState({ marks: [...chosen, ...others.map((line) => ({ ...line, heat: 0 }))] });
    return () => useProfileMarks.setState({ marks: [] });
  }, [profile, kernel, launchProfile]);
}

/** A launch that fails for its registers has no card on which to take the figure back. */
function UnlaunchedOverrides({ profile }: { readonly profile: RunProfile }) {
  const registers = useStore((state) => state.project.registers);
  return Object.entries(registers ?? {})
    .filter(([name]) => !profile.kernels.some(({ sourceName }) => sourceName === name))
    .map(([name, count]) => (
      <section key={name} className="p-section" aria-label={`Registers of ${name}`}>
        <p>
          <code>{name}</code> did not run, and you have set its registers.
        </p>
        <RegistersField kernel={name} registers={count} given />
      </section>
    ));
}

/** Its few block slots make an ordinary launch look ill-occupied, which a student must not take for a real card's. */
function ToyNote() {
  const inSandbox = usePage(({ Body, Cover }) => !Body && !Cover);
  return (
    inSandbox && (
      <p className="p-note">
        These times are the toy GPU’s.{' '}
        <button className="text-button" onClick={() => changeSettings({ gpu: 'h100' })}>
          Model an H100
        </button>
      </p>
    )
  );
}

function RunPage({ run: { profile, trouble } }: { readonly run: RunSnapshot }) {
  const whole = useProfile(chosenKernel);
  const launch = useProfile((state) => state.launch);
  const kernel = useProfile((state) => state.launchProfile) ?? whole;
  const ended = useStore(({ run }) => run?.state === 'ended');
  return (
    <>
      {!ended && (
        <p className="p-section muted">
          The program has not ended. These figures cover what has finished so far.
        </p>
      )}
      {ended && trouble && (
        <p className="p-section p-trouble">
          <span>
            <HazardIcon size={14} /> Mend the program before you tune it. <Prose text={trouble} />
          </span>
        </p>
      )}
      <UnlaunchedOverrides profile={profile} />
      <div className="p-section p-columns">
        <ProgramTime profile={profile} chosen={whole?.name} />
        <Findings profile={profile} />
      </div>
      {whole && kernel && <KernelSection profile={profile} whole={whole} kernel={kernel} launch={launch} />}
      <LineTable profile={profile} kernel={kernel} />
    </>
  );
}

function ComparePage({ run }: { readonly run: RunSnapshot }) {
  const { pinned, pinning, currentLabel = run.label } = useProfile();
  const running = useStore((state) => state.run?.state === 'running');
  // Half a run would seem the faster.
  if (pinned && !running) return <Comparison a={pinned} b={{ ...run, label: currentLabel }} />;
  return (
    <p className="p-section muted" role="status">
      {pinning || pinned
        ? 'Both runs appear here when they have ended…'
        : 'Pin this run, and then edit the program or choose another GPU. Both runs appear here, on one scale.'}
    </p>
  );
}

export function ProfilePane() {
  const { page, current, pinned } = useProfile();
  const stale = useStore((state) => state.stale);
  const ended = useStore(({ run }) => run?.state !== 'running');
  useFreshProfile();
  useMarksInEditor(current?.profile);
  if (!current) return <BlankStage />;
  return (
    <div className="p-pane">
      <div className="p-toolbar">
        <div className="p-choices" role="group" aria-label="Profile pages">
          {Object.entries(PAGES).map(([name, label]) => (
            <button key={name} aria-pressed={name === page} onClick={() => showPage(name as ProfilePage)}>
              {label}
            </button>
          ))}
        </div>
        {page === 'run' && current.profile.gpu.basis === 'invented' && <ToyNote />}
        {pinned && (
          <button className="quiet-button small" onClick={unpinRun}>
            Unpin
          </button>
        )}
        <button className="button small" disabled={stale || !ended} onClick={pinRun}>
          <Pin size={13} /> Pin this run
        </button>
        <Menu
          align="end"
          trigger={
            <button className="button small" disabled={stale}>
              <Download size={13} /> Export
            </button>
          }
        >
          <MenuItem label="Timeline" detail="A Chrome trace, which Perfetto opens" onSelect={downloadTrace} />
          <MenuItem label="Counts" detail="CSV: by kernel, line and launch" onSelect={downloadCounts} />
        </Menu>
      </div>
      <div
        className="p-page"
        data-stale={stale && page !== 'sweep'}
        tabIndex={0}
        role="group"
        aria-label={PAGES[page]}
      >
        {page === 'run' && <RunPage run={current} />}
        {page === 'compare' && <ComparePage run={current} />}
        {page === 'sweep' && <SweepPage metrics={current.profile.metrics} />}
      </div>
    </div>
  );
}
