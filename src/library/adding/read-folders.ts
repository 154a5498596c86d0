import { basename, sep } from 'node:path';
import { problemOf } from '../../hosts/problem.ts';
import { readSkillFolder } from '../../skill/folder.ts';
import { withSkillText } from '../../skill/from-procedure.ts';
import { readProcedure } from '../../skill/procedure-file.ts';
import type { AddedProposal } from '../../skill/proposal.ts';
import type { NewNote } from '../notes/notes.ts';
import type { Problem } from '../reports.ts';
import { skillsFolder, type Workspace } from '../workspace.ts';
import { splitOffNotes } from './brought-notes.ts';

export interface Reading {
  proposals: AddedProposal[];
  problems: Problem[];
  /** The files that were left out of each source folder. */
  leftOut: Map<string, string[]>;
  notes: Map<string, NewNote[]>;
}

export const emptyReading = (): Reading => ({
  proposals: [],
  problems: [],
  leftOut: new Map(),
  notes: new Map(),
});

/** A proposal for the skill in each of these folders. */
export function readFolders(workspace: Workspace, folders: string[]): Reading {
  const reading = emptyReading();
  for (const source of folders) {
    if (source.startsWith(skillsFolder(workspace) + sep)) {
      reading.problems.push({ path: source, cause: "it lies among the library's own copies" });
      continue;
    }
    try {
      const { name, description, leftOut, ...folder } = readSkillFolder(source, (files) =>
        withSkillText(files, basename(source)),
      );
      const { files, notes } = splitOffNotes(folder.files);
      const reason = `added from ${source}`;
      reading.proposals.push({
        origin: 'added',
        procedure: readProcedure(files).procedure,
        action: 'write',
        reason,
        name,
        description,
        source,
        files,
      });
      reading.leftOut.set(source, leftOut);
      reading.notes.set(source, notes);
    } catch (error) {
      reading.problems.push(problemOf(source, error));
    }
  }
  return reading;
}
