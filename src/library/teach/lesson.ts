import { basename, extname } from 'node:path';
import { type Outline, outlineOf } from '../../episode/outline/outline.ts';
import { type Template, templateOf } from '../../learn/documents/template.ts';
import { lessonFromEpisodes } from '../../learn/teach/from-episodes.ts';
import { lessonFromProcedure } from '../../learn/teach/from-procedure.ts';
import { taskOf, withTemplate } from '../../learn/teach/from-template.ts';
import { lessonFromText } from '../../learn/teach/from-text.ts';
import type { Lesson } from '../../learn/teach/lesson.ts';
import { PLAN_INSTRUCTIONS, planSchema, withPlan } from '../../learn/teach/plan.ts';
import { PROCEDURE_FILE } from '../../skill/files.ts';
import { hasFrontMatter } from '../../skill/front-matter.ts';
import { parseProcedure } from '../../skill/procedure-file.ts';
import { recentEpisodes } from '../../store/episodes.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { badInput, WontedError } from '../../text/error.ts';
import { readNeeded } from '../../text/file.ts';
import { visible } from '../../text/inert.ts';
import { LIMITS } from '../../text/limits.ts';
import { maskHome } from '../../text/private.ts';
import { redact } from '../../text/redact.ts';
import { hasModel, modelOf } from '../model.ts';
import type { Workspace } from '../workspace.ts';
import type { TeachOptions } from './api.ts';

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
  const said = checked(from === undefined ? text : readNeeded(from));
  const task = said.trim() || (template && !last ? titleOf(template) : '');

  let lesson: Lesson;
  if (from && /\.ya?ml$/i.test(from)) lesson = writtenLesson(said, from);
  else if (last) lesson = await lastLesson(workspace, project, task);
  else lesson = lessonFromText(task);

  if (form) {
    checked(JSON.stringify(form));
    lesson = (await import('./form.ts')).withFilledForm(lesson, form);
  }
  if (model && asksModel(workspace, lesson)) lesson = await withModelSteps(workspace, lesson, task);
  return template ? withTemplate(lesson, template) : lesson;
}

export function asksModel(workspace: Workspace, { kind, procedure }: Lesson): boolean {
  return kind === 'routine' && procedure.steps.length === 0 && hasModel(workspace);
}

function readExample(path: string): Outline {
  const outline = outlineOf(readNeeded(path));
  if (outline.sections.length > 0) return outline;
  throw badInput(`${path} has no headings, so it shows no form to learn.`);
}

function checked(given: string): string {
  if (given.length > LIMITS.lessonCharacters) {
    throw badInput(
      `A lesson may have ${LIMITS.lessonCharacters} characters. Add a longer text as a skill.`,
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
  const episodes = await recentEpisodes(store, project, RECENT_EPISODES);
  if (episodes.length === 0) {
    throw badInput(
      "Your agents' history has no work here. Teach from the folder where it was done.",
    );
  }
  const lesson = lessonFromEpisodes(episodes, text);
  if (lesson) return lesson;
  throw badInput('The latest work in this project has no steps that a routine could repeat.');
}

/** What the rules have read is a whole skill, so a model that fails costs only the steps. */
async function withModelSteps(workspace: Workspace, lesson: Lesson, text: string): Promise<Lesson> {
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
