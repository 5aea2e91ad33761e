import './styles/frame.css';
import './styles/marks.css';
import './styles/timeline.css';
import './styles/motion.css';

export { Legend } from './Legend';
export { Narration } from './Narration';
export type { ViewProps } from './props';
export { Stage } from './Stage';
export { TimelineStrip } from './timeline/TimelineStrip';
