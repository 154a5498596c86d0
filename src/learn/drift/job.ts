/** What an action does, whichever program does it: `npm test` and `pnpm test` have one job. */
export const jobOf = (key: string) => key.slice(key.indexOf(' ') + 1);
