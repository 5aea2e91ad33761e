import { conf, language } from 'monaco-editor/languages/definitions/cpp/cpp';
import type { Theme } from '../store/state';
import { monaco } from './monaco';

export const LANGUAGE = 'cuda';

// Monaco's own list is Microsoft's, where `in`, `array` and `event` are keywords.
const KEYWORDS = `
  alignas alignof asm auto bool break case catch char char16_t char32_t class const const_cast constexpr
  continue decltype default delete do double dynamic_cast else enum explicit extern false float for friend
  goto if inline int long mutable namespace new noexcept nullptr operator private protected public register
  reinterpret_cast return short signed size_t sizeof static static_assert static_cast struct switch template
  this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t
  while __global__ __device__ __host__ __shared__ __constant__ __managed__ __restrict__ __forceinline__
  __noinline__ __align__ __launch_bounds__`;

export function registerLanguage(): void {
  monaco.languages.register({ id: LANGUAGE });
  monaco.languages.setLanguageConfiguration(LANGUAGE, conf);
  monaco.languages.setMonarchTokensProvider(LANGUAGE, {
    ...language,
    keywords: KEYWORDS.trim().split(/\s+/),
  });
}

/** Gives Monaco the page's current tokens. Syntax has no hues, because hue says where a name's memory is. */
export function applyTheme(theme: Theme): void {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string) => {
    // The build shortens #ffffff to #fff, which Monaco refuses.
    const colour = style.getPropertyValue(`--${name}`).trim();
    return colour.length === 4 ? colour.replace(/\w/g, '$&$&') : colour;
  };
  const [bg, panel, line, ink, muted, edge] = ['bg', 'panel', 'line', 'ink', 'muted', 'edge'].map(token);
  monaco.editor.defineTheme('warpwalk', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: ink },
      { token: 'keyword', foreground: muted },
      { token: 'delimiter', foreground: muted },
      { token: 'annotation', foreground: muted },
      { token: 'comment', foreground: muted, fontStyle: 'italic' },
    ],
    colors: {
      focusBorder: edge,
      'editor.background': bg,
      'editor.foreground': ink,
      'editor.selectionBackground': `${edge}55`,
      'editor.inactiveSelectionBackground': `${edge}33`,
      'editorCursor.foreground': ink,
      'editorLineNumber.foreground': muted,
      'editorLineNumber.activeForeground': ink,
      'editorBracketMatch.background': `${edge}33`,
      'editorBracketMatch.border': `${edge}00`,
      'editorError.foreground': token('hazard'),
      'editorWarning.foreground': edge,
      'editorLightBulb.foreground': ink,
      'editorLightBulbAutoFix.foreground': ink,
      'editorLink.activeForeground': ink,
      'editorWidget.background': panel,
      'editorWidget.border': line,
      'editorHoverWidget.highlightForeground': token('device-text'),
      'editorSuggestWidget.selectedForeground': ink,
      'editorSuggestWidget.selectedIconForeground': ink,
      'editorSuggestWidget.selectedBackground': line,
      'list.highlightForeground': ink,
      'list.focusHighlightForeground': ink,
      'scrollbarSlider.background': `${edge}44`,
      'textLink.foreground': ink,
      'widget.shadow': `${bg}00`,
    },
  });
  monaco.editor.setTheme('warpwalk');
}
