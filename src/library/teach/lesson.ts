import { readFileSync, statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { type Outline, outlineOf } from '../../episode/outline/outline.ts';
import { type Template, templateOf } from '../../learn/documents/template.ts';
import { lessonFromEpisodes } from '../../learn/teach/episode.ts';
import { taskOf, withTemplate } from '../../learn/teach/example.ts';
import type { Lesson } from '../../learn/teach/lesson.ts';
import { PLAN_INSTRUCTIONS, planSchema, withPlan } from '../../learn/teach/plan.ts';
import { lessonFromText } from '../../learn/teach/sentence.ts';
import { lessonFromProcedure } from '../../learn/teach/written.ts';
import { hasFrontMatter } from '../../skill/compose.ts';
import { PROCEDURE_FILE } from '../../skill/files.ts';
import { parseProcedure } from '../../skill/procedure-file.ts';
import { recentEpisodes } from '../../store/episodes.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { badInput, WontedError } from '../../text/error.ts';
import { visible } from '../../text/inert.ts';
import { maskHome } from '../../text/private.ts';
import { redact } from '../../text/redact.ts';
import { hasModel, modelOf } from '../model.ts';
import type { Workspace } from '../workspace.ts';
import type { TeachOptions } from './api.ts';

const MAX_TEXT_LENGTH = 20_000;
const MAX_FILE_BYTES = 1_000_000;
/** Enough for the miner to tell the project's checks and documents from one-off work. */
const RECENT_EPISODES = 200;

/** The lesson in a text, a file, some examples or the latest work in `project`. */
export async function lessonOf(
  workspace: Workspace,
  text: string,
  options: TeachOptions,
  project = NO_PROJECT,
): Promise<Lesson> {
  const { from, form, examples = [], last, model = true } = options;
  if (from !== undefined && text.trim()) throw badInput('Give a text or a file, not both.');
  const template = examples.length > 0 ? templateOf(examples.map(readExample)) : undefined;
  const said = checked(from === undefined ? text : readText(from));
  const task = said.trim() || (template && !last ? titleOf(template) : '');

  let lesson: Lesson;
  if (from && /\.ya?ml$/i.test(from)) lesson = writtenLesson(said, from);
  else if (last) lesson = await lastLesson(workspace, project, task);
  else lesson = lessonFromText(task);

  if (form) {
    checked(JSON.stringify(form));
    lesson = (await import('./form.ts')).withFilledForm(lesson, form);
  }
  if (model && asksModel(workspace, lesson)) lesson = await planned(workspace, lesson, task);
  return template ? withTemplate(lesson, template) : lesson;
}

export function asksModel(workspace: Workspace, { kind, procedure }: Lesson): boolean {
  return kind === 'routine' && procedure.steps.length === 0 && hasModel(workspace);
}

function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw badInput(`${path} is not a file.`);
  if (stats.size > MAX_FILE_BYTES) throw badInput(`${path} is larger than 1 MB.`);
  const text = new TextDecoder().decode(readFileSync(path));
  if (/[\0\ufffd]/.test(text)) throw badInput(`${path} is not text in UTF-8. Save it as that.`);
  return text;
}

function readExample(path: string): Outline {
  const outline = outlineOf(readText(path));
  if (outline.sections.length > 0) return outline;
  throw badInput(`${path} has no headings, so it shows no form to learn.`);
}

function checked(given: string): string {
  if (given.length > MAX_TEXT_LENGTH) {
    throw badInput(
      `A lesson may have ${MAX_TEXT_LENGTH} characters. Add a longer text as a skill.`,
    );
  }
  const text = visible(given).replaceAll('\u00a0', ' ');
  if (redact(text) !== text) {
    throw badInput('The lesson holds a secret. Name the variable that has it instead.');
  }
  if (hasFrontMatter(text)) throw badInput('That is a skill already. Add it as one.');
  return text;
}

function titleOf(template: Template): string {
  const task = taskOf(template);
  if (task) return task;
  throw badInput('Say also what the example is, like "Write my weekly report".');
}

function writtenLesson(text: string, path: string): Lesson {
  const { procedure, fault } = parseProcedure(text);
  if (fault) throw badInput(fault.replace(PROCEDURE_FILE, () => path));
  if (!procedure?.description) throw badInput(`${path} needs a description.`);
  return lessonFromProcedure(procedure, basename(path, extname(path)));
}

async function lastLesson({ store }: Workspace, project: string, text: string): Promise<Lesson> {
  const lesson = lessonFromEpisodes(await recentEpisodes(store, project, RECENT_EPISODES), text);
  if (lesson) return lesson;
  throw badInput('The latest work in this project has no steps that a routine could repeat.');
}

/** What the rules have read is a whole skill, so a model that fails costs only the steps. */
async function planned(workspace: Workspace, lesson: Lesson, text: string): Promise<Lesson> {
  const warned = (warning: string) => ({ ...lesson, warnings: [...lesson.warnings, warning] });
  const model = modelOf(workspace, 'teach');
  try {
    const question = { instructions: PLAN_INSTRUCTIONS, prompt: maskHome(text) };
    const plan = await model.object({ ...question, schema: planSchema });
    if (plan.steps.length === 0) return warned(`${model.name} found no steps to run for it.`);
    const unread = warned(`Its steps were written by ${model.name}. Read them.`);
    return { ...withPlan(unread, plan), hasModelSteps: true };
  } catch (error) {
    if (!(error instanceof WontedError)) throw error;
    return warned(`It was read without the model. ${error.message}`);
  }
}
