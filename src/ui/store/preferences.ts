// Small choices kept in local storage. Where that is blocked, they last for this visit.
type Preference = 'theme' | 'contrast' | 'toured';

export function remembered(name: Preference): string | null {
  try {
    return localStorage.getItem(`warpwalk.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: Preference, value: string): void {
  try {
    localStorage.setItem(`warpwalk.${name}`, value);
  } catch {
    // Nothing else depends on it.
  }
}
