export { formatDuration, spellBytes } from '../analysis/narrate/units';
