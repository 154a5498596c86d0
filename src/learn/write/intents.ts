import type { Intent } from '../../skill/procedure.ts';
import { unique } from '../../text/tally.ts';
import { placeName } from '../actions/places.ts';
import { wordsOfKey } from '../actions/roles.ts';
import { DOCUMENTATION } from '../routines/areas.ts';
import type { Routine } from '../routines/routines.ts';
import type { RoutineGoal } from './action-gist.ts';
import { type CheckKind, checkKind } from './check-gist.ts';
import { goalOf } from './gist.ts';

// History shows how one person has asked so far. For the tasks that every project has, this adds
// how anyone might ask. Replay measures the result like any other trigger.

const PULL_REQUEST = 'pr|pull request|mr|merge request|合并请求';
const MAKE = 'open|create|make|raise|submit|send|file|创建|新建|提交|发起|开';
const LOOK_INTO = 'investigate|analyse|analyze|analysis|triage|look|dig|cause|调查|分析|排查|看看';
const CI = 'ci|pipeline|workflow|actions|job|流水线';
const BROKEN = 'fail|failure|broke|broken|red|失败|挂|报错';

const GOAL_INTENTS: Record<RoutineGoal, Intent[]> = {
  commit: [
    ['save|record|store|保存|存', 'git|commit|version control'],
    ['提交', '改动|代码|修改|变更'],
  ],
  push: [['push|upload|推送', 'branch|remote|origin|changes|commit|分支|远程|代码']],
  pull: [['pull|sync|get|fetch|拉取|同步', 'latest|newest|最新', 'main|master|upstream|代码|主干']],
  rebase: [['rebase|变基']],
  merge: [['merge|合并', 'branch|main|master|分支']],
  tag: [['tag|标签', 'release|version|版本']],
  release: [['cut|ship|publish|make|发布|发', 'release|new version|新版']],
  openPullRequest: [[MAKE, PULL_REQUEST]],
  mergePullRequest: [['merge|land|合并', PULL_REQUEST]],
  reviewPullRequest: [['review|look|assess|审查|审核|评审|看看', PULL_REQUEST]],
  inspectPullRequest: [[LOOK_INTO, PULL_REQUEST]],
  investigateIssue: [[LOOK_INTO, 'issue|ticket|bug report|工单']],
  diagnoseCi: [
    [CI, BROKEN],
    [LOOK_INTO, 'ci|pipeline|流水线'],
  ],
};

const RUN = 'run|rerun|sure|ensure|confirm|verify|跑|运行|执行|确认|确保';
const CHECK_WORDS: Partial<Record<CheckKind, string>> = {
  test: 'test|suite|测试',
  build: 'build|compile|构建|编译|建置',
  lint: 'lint|linter',
  format: 'format|formatter|格式化',
  typecheck: 'typecheck|type check|类型检查',
  generate: 'regenerate|codegen|重新生成',
};
const UPDATE = 'update|add|write|note|refresh|bring|document|更新|补充|添加|写';

export function intentsOf(routine: Routine): Intent[] {
  const { role, core, required, isToolWork } = routine.pattern;
  if (isToolWork) return [];
  if (role === 'check') return checkIntents(routine);
  if (role === 'edit') return [[UPDATE, wordsOfKey(placeName(core)).join(' ')]];
  if (role === 'skill') return [required.slice(0, 2).map((key) => wordsOfKey(key).join(' '))];
  const goal = goalOf(routine);
  return goal ? GOAL_INTENTS[goal] : [];
}

function checkIntents({ steps, area, isSecondary }: Routine): Intent[] {
  const kinds = unique(steps.map(checkKind))
    .flatMap((kind) => CHECK_WORDS[kind] ?? [])
    .join('|');
  if (!kinds) return [];
  if (!isSecondary) return [[RUN, kinds]];
  return area === DOCUMENTATION
    ? [[`${kinds}|check|检查`, 'docs|documentation|markdown|文档']]
    : [];
}
