interface Props {
  readonly label: string;
  readonly name: string;
  readonly className?: string;
  readonly onDone: (name: string) => void;
}

/** Enter or leaving the field keeps the new name, and Escape the old. */
export function NameField({ label, name, className = '', onDone }: Props) {
  return (
    <input
      className={`field name-field ${className}`}
      aria-label={label}
      defaultValue={name}
      autoFocus
      spellCheck={false}
      onFocus={(event) => event.target.select()}
      onBlur={(event) => onDone(event.target.value)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Escape') currentTarget.value = name;
        if (key === 'Escape' || key === 'Enter') currentTarget.blur();
      }}
    />
  );
}
