/** A triangle, so that a bug never shows by colour alone. A warning's is hollow and has no hue. */
export function HazardIcon({
  size = 16,
  warning = false,
}: {
  readonly size?: number;
  readonly warning?: boolean;
}) {
  return (
    <svg width={size} height={size} viewBox="0 0 16 16" aria-hidden style={{ flex: 'none' }}>
      <path
        d="M8 2 14.8 14H1.2Z"
        fill={warning ? 'none' : 'var(--hazard)'}
        stroke={warning ? 'var(--muted)' : 'var(--hazard)'}
        strokeWidth={1.5}
        strokeLinejoin="round"
      />
      <path
        d="M8 6.2v3.2M8 12v.1"
        stroke={warning ? 'var(--muted)' : 'var(--bg)'}
        strokeWidth={1.7}
        strokeLinecap="round"
      />
    </svg>
  );
}
