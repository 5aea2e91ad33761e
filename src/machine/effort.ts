// What a run has cost us, in host instructions. It is the same in both tiers, and an endless run ends when it is spent.
// A byte that the runtime copies or fills counts as one.
export const EFFORT = { deviceInstruction: 32, nativeCall: 2000, launch: 200_000 } as const;
export const MOST_EFFORT = 2e11;
