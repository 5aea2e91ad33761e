/**
 * A list that a run only appends to. Snapshots keep just its `length`: a replay appends the same entries again, so
 * what lies past `length` is the future, as far as the run has ever got.
 */
export class Journal<Entry> {
  /** Past and known future. Never change an entry. */
  readonly entries: Entry[] = [];
  /** How many entries the run has made at this step. */
  length = 0;

  append(entry: Entry): void {
    this.entries[this.length++] = entry;
  }
}
