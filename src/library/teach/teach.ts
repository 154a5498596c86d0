import { repositoryAt } from '../../episode/repository.ts';
import type { Lesson } from '../../learn/teach/lesson.ts';
import { isNameless } from '../../learn/teach/name.ts';
import { skillText } from '../../skill/files.ts';
import type { TaughtProposal } from '../../skill/proposal.ts';
import { loadProjects } from '../../store/projects.ts';
import { loadSkills } from '../../store/skills.ts';
import { badInput, messageOf } from '../../text/error.ts';
import type { Library } from '../api.ts';
import { refusalFor } from '../editing/refusal.ts';
import { findProject } from '../find.ts';
import { requireIncluded, type Scope, scopeAt } from '../for-agents/scope.ts';
import { judge } from '../gate/checks.ts';
import { foresee, submitOne } from '../gate/gate.ts';
import { prepare } from '../gate/submission.ts';
import { inWords } from '../offers/coming-times.ts';
import { publishPending } from '../publishing/sync.ts';
import { loadView } from '../views.ts';
import { transact, type Workspace } from '../workspace.ts';
import type {
  LessonOptions,
  LessonPreview,
  TeachOptions,
  TeachPreview,
  TeachResult,
} from './api.ts';
import { asksModel, lessonOf } from './lesson.ts';
import { overlapsOf } from './overlaps.ts';
import { proposalOf } from './proposal.ts';

const NAMELESS = 'A name must be ASCII, and its words gave none. Choose one yourself.';

type Place = Pick<Scope, 'project' | 'settle'>;

interface TeachContext {
  workspace: Workspace;
  learn: Library['learn'];
  exclusions(): string[];
}

/** Makes a skill of a lesson, shows it to the user, and proposes it unless they decline. */
export async function teach(
  context: TeachContext,
  text: string,
  options: TeachOptions = {},
): Promise<TeachResult> {
  const { workspace } = context;
  const { confirm, chooseProjects } = options;
  if (options.last) await context.learn({ chooseProjects });
  const { lesson, proposal, preview, scope } = await draftOf(context, text, options);
  if (typeof confirm === 'function' && !(await confirm(preview))) {
    return { ...preview, reasons: [] };
  }
  const needsApproval = whyItWaits(lesson, confirm);
  return { ...preview, ...(await propose(workspace, { ...proposal, needsApproval }, scope)) };
}

/** What the rules make of a lesson, and what the gate would say once it is confirmed. */
export async function previewLesson(
  context: TeachContext,
  text: string,
  { form, cwd, projectId, name }: LessonOptions = {},
): Promise<LessonPreview> {
  const { workspace } = context;
  try {
    const draft = await draftOf(context, text, { form, cwd, projectId, name, model: false });
    const verdict = await foresee(workspace, draft.proposal);
    return {
      skill: draft.preview,
      verdict: { ...verdict, warnings: draft.preview.warnings },
      asksModel: asksModel(workspace, draft.lesson),
    };
  } catch (error) {
    return { verdict: refusalFor(error), asksModel: false };
  }
}

async function draftOf(context: TeachContext, text: string, options: TeachOptions) {
  const { workspace } = context;
  const here = await projectHere(context, options);
  const scope = options.global ? undefined : here;
  const { name, cwd = here?.project.folders[0] } = options;

  const lesson = await lessonOf(workspace, text, options, here?.project.id);
  const proposal = await proposalOf(workspace, lesson, { name, project: scope?.project.id });
  const preview: TeachPreview = {
    name: proposal.name,
    kind: proposal.kind,
    project: scope?.project.name,
    text: skillText(proposal.files) ?? '',
    times: timesOf(proposal),
    replaces: proposal.replaces,
    overlaps: await overlapsOf(workspace, lesson, proposal, { name, cwd }),
    warnings: warningsOf(lesson, proposal),
  };
  return { lesson, proposal, preview, scope };
}

/** A yes that was given beforehand covers the user's own words, but not a model's steps. */
function whyItWaits(lesson: Lesson, confirm: TeachOptions['confirm']): string | undefined {
  if (typeof confirm === 'function') return undefined;
  if (lesson.hasModelSteps) return 'a model wrote its steps, and you have not read them';
  return confirm ? undefined : 'you have not confirmed it';
}

/** A folder that is no repository, and in which no work was seen, is no project. */
async function projectHere(
  { workspace, exclusions }: TeachContext,
  { cwd, projectId, global, last }: TeachOptions,
): Promise<Place | undefined> {
  if (global && !last) return undefined;
  if (projectId !== undefined) {
    const place = { project: await findProject(workspace, projectId), settle: async () => {} };
    requireIncluded(place);
    return place;
  }
  if (cwd === undefined) return undefined;
  const scope = await scopeAt(workspace, cwd, exclusions());
  requireIncluded(scope);
  const isKnown = (await loadProjects(workspace.store)).some(({ id }) => id === scope.project.id);
  return isKnown || repositoryAt(cwd) ? scope : undefined;
}

function warningsOf(lesson: Lesson, proposal: TaughtProposal): string[] {
  const naming = isNameless(proposal.name) ? [NAMELESS] : [];
  return [...lesson.warnings, ...naming, ...judge(prepare(proposal, proposal.name)).warnings];
}

function timesOf({ procedure }: TaughtProposal): string[] {
  try {
    return procedure.triggers.times?.map(inWords) ?? [];
  } catch (cause) {
    throw badInput(`Its time cannot be used: ${messageOf(cause)}`);
  }
}

async function propose(workspace: Workspace, proposal: TaughtProposal, scope?: Place) {
  const { verdict, before, after } = await transact(workspace, async (inside) => {
    await scope?.settle(inside);
    const [namesake] = await loadSkills(inside.store, { name: proposal.name });
    return submitOne(inside, proposal, namesake);
  });
  const stored = after ?? before;
  if (!stored || verdict.decision === 'refuse') {
    throw badInput(`It was refused: ${verdict.reasons.join('; ')}.`);
  }
  await publishPending(workspace);
  const skill = (await loadView(workspace)).skill(stored);
  return { name: skill.name, skill, reasons: stored.reasons };
}
