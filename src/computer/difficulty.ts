export const DIFFICULTIES = ['random', 'easy', 'hard'] as const;

export type Difficulty = (typeof DIFFICULTIES)[number];
