const MB = 1e6;

/**
 * How much of each input Wonted takes, in bytes unless the name says otherwise.
 * A test holds the table in docs/limits.md to these figures and to their order.
 */
export const LIMITS = {
  textFile: 1 * MB,
  hostConfig: 50 * MB,
  calendar: 20 * MB,
  notesFile: 20 * MB,
  editedFile: 20 * MB,
  skillFolder: 50 * MB,
  skillEntries: 5000,
  frontMatterCharacters: 50_000,
  procedureCharacters: 100_000,
  archive: 100 * MB,
  archiveEntries: 20_000,
  record: 64 * MB,
  unknownLines: 10_000,
  unpackedHistory: 512 * MB,
  unpackedChats: 4000 * MB,
  trainingFile: 512 * MB,
  requestBody: 2 * MB,
  completionBody: 1 * MB,
  lessonCharacters: 20_000,
  noteCharacters: 8000,
  editorCharacters: 500_000,
  agentWrite: 1 * MB,
  agentWriteFiles: 100,
  agentRead: 200_000,
};

export const inMegabytes = (bytes: number) => `${bytes / MB} MB`;

export const tooLarge = (limit: number) => `it is larger than ${inMegabytes(limit)}`;
