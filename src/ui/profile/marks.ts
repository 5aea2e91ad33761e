// What the Profile view draws in the editor. It is apart from the view, which loads only when opened.
import { create } from 'zustand';
import type { LineMark } from '../editor/extras';

export const useProfileMarks = create<{ readonly marks: readonly LineMark[] }>(() => ({ marks: [] }));
