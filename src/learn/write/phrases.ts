import { STEP_PHRASES } from '../../skill/wording/phrases.ts';
import { DOCUMENT_PHRASES } from '../documents/phrases.ts';
import { TEACH_PHRASES } from '../teach/phrases.ts';

/** Every sentence that a mined skill can hold: in English, Simplified and Traditional Chinese. */
export const PHRASES = {
  ...STEP_PHRASES,
  ...TEACH_PHRASES,
  ...DOCUMENT_PHRASES,
  quoted: ['"{text}"', '“{text}”', '「{text}」'],

  rules: ['## What to know', '## 注意事项', '## 注意事項'],
  whenNot: ['## When not to use', '## 不适用的情况', '## 不適用的情況'],

  commit: ['commit the changes', '提交改动', '提交變更'],
  push: ['push', '推送', '推送'],
  pull: ['pull the latest changes', '拉取最新改动', '拉取最新變更'],
  rebase: ['rebase the branch', '变基分支', '對分支做 rebase'],
  merge: ['merge the branch', '合并分支', '合併分支'],
  tag: ['tag the release', '给版本打标签', '為版本加上標籤'],
  release: ['release a new version', '发布新版本', '發布新版本'],
  openPullRequest: [
    'open a pull request (PR)',
    '创建 PR（pull request）',
    '建立 PR（pull request）',
  ],
  mergePullRequest: ['merge the pull request (PR)', '合并 PR', '合併 PR'],
  investigateIssue: [
    'read an issue and investigate its cause',
    '阅读 issue 并分析原因',
    '閱讀 issue 並分析原因',
  ],
  reviewPullRequest: ['review a pull request (PR)', '审查 PR', '審查 PR'],
  inspectPullRequest: ['look into a pull request (PR)', '查看 PR', '查看 PR'],
  diagnoseCi: ['find out why a CI run or check failed', '查明 CI 失败的原因', '查明 CI 失敗的原因'],
  generate: ['regenerate', '重新生成', '重新產生'],
  format: ['format', '格式化', '格式化'],
  build: ['build', '构建', '建置'],
  lint: ['lint', '做 lint 检查', '做 lint 檢查'],
  typecheck: ['type-check', '做类型检查', '做型別檢查'],
  test: ['test', '测试', '測試'],
  check: ['check', '检查', '檢查'],
  verify: ['verify changes: {checks}', '{checks}，验证改动', '{checks}，驗證變更'],
  run: ['run {command}', '运行 {command}', '執行 {command}'],

  doneIn: [
    '{gist}, as is usual in {project}.',
    '按 {project} 的惯例{gist}。',
    '依 {project} 的慣例{gist}。',
  ],
  done: ['{gist}, in the usual way.', '按惯例{gist}。', '依慣例{gist}。'],
  runs: ['Runs {commands}.', '会用到 {commands}。', '會用到 {commands}。'],
  useWhenSaid: [
    'Use when the user asks for it, as in {phrases}.',
    '在用户提出要求时使用，例如{phrases}。',
    '在使用者提出要求時使用，例如{phrases}。',
  ],
  useWhenAsked: [
    'Use when the user asks for it.',
    '在用户提出要求时使用。',
    '在使用者提出要求時使用。',
  ],
  useAfterEdits: [
    'Use after changing code, before calling the work done.',
    '修改代码之后、宣告完成之前使用。',
    '修改程式碼之後、回報完成之前使用。',
  ],
  useAfterEditsIn: ['Use after changes to {area}.', '修改{area}之后使用。', '修改{area}之後使用。'],
  useWhenAffected: [
    'Use after a change to the code that affects it.',
    '代码改动影响到它时使用。',
    '程式碼變更影響到它時使用。',
  ],
  useWhenItApplies: [
    'Use after changing files of the kind that it checks.',
    '改动了它所检查的那类文件之后使用。',
    '變更了它所檢查的那類檔案之後使用。',
  ],
  usuallyAfterEdits: [
    'It usually follows a change to the code.',
    '通常在改动代码之后进行。',
    '通常在變更程式碼之後進行。',
  ],
  useToFinish: [
    'Use to wrap up a finished piece of work.',
    '完成一项工作后，收尾时使用。',
    '完成一項工作後，收尾時使用。',
  ],
  useWhenNeeded: ['Use when a task calls for it.', '任务需要时使用。', '任務需要時使用。'],

  often: ['Usually: {step}', '通常会：{step}', '通常會：{step}'],
  inArea: ['After changes to {area}: {step}', '改动了{area}时：{step}', '變更了{area}時：{step}'],
  changeAfter: [
    'Make the changes that are called for after step {step}.',
    '第 {step} 步之后，做出所需的修改。',
    '第 {step} 步之後，做出所需的修改。',
  ],
  next: [
    'The user often asks next to {gist} ({times} of {runs} times).',
    '用户接下来常会要求{gist}（{runs} 次中有 {times} 次）。',
    '使用者接下來常會要求{gist}（{runs} 次中有 {times} 次）。',
  ],

  userSaid: ['The user said: {quote}', '用户说过：{quote}', '使用者說過：{quote}'],
  userAsks: ['The user keeps asking: {quote}', '用户反复要求：{quote}', '使用者反覆要求：{quote}'],
  overrides: [
    'This holds even where the {skill} skill says otherwise.',
    '即使 {skill} 技能另有说法，也以此为准。',
    '即使 {skill} 技能另有說法，也以此為準。',
  ],
  addsTo: [
    'Follow the {skill} skill, with the differences given here.',
    '按 {skill} 技能执行，但以下不同之处以此为准。',
    '依 {skill} 技能執行，但以下不同之處以此為準。',
  ],
  differences: [
    'Holds only what this user does differently from {skill}.',
    '只记录该用户与 {skill} 不同的做法。',
    '只記錄該使用者與 {skill} 不同的做法。',
  ],
  conventional: [
    'Write {slot} as {form}. The usual types are {types}.',
    '{slot} 写成 {form}，常用类型有 {types}。',
    '{slot} 寫成 {form}，常用類型有 {types}。',
  ],
  plainSubject: [
    'Start {slot} with a capitalised verb such as {verbs}, with no `type:` prefix.',
    '{slot} 以首字母大写的动词开头（如 {verbs}），不加 `type:` 前缀。',
    '{slot} 以首字母大寫的動詞開頭（如 {verbs}），不加 `type:` 前綴。',
  ],
  oneLine: ['Keep {slot} to one line.', '{slot} 只写一行。', '{slot} 只寫一行。'],
  withBody: [
    'Give {slot} a body that explains the change.',
    '{slot} 要带正文，说明改动。',
    '{slot} 要有內文，說明變更。',
  ],
  inEnglish: ['Write {slot} in English.', '{slot} 用英文写。', '{slot} 用英文寫。'],
  inChinese: ['Write {slot} in Chinese.', '{slot} 用中文写。', '{slot} 用中文寫。'],
  headings: [
    'Lay out {slot} under {headings}.',
    '{slot} 使用这些标题：{headings}。',
    '{slot} 使用這些標題：{headings}。',
  ],
  prefixed: [
    'Start {slot} with {prefix}.',
    '{slot} 以 {prefix} 开头。',
    '{slot} 以 {prefix} 開頭。',
  ],

  notUnasked: ['When the user has not asked for it.', '用户没有提出要求。', '使用者沒有提出要求。'],
  notHeldOff: ['When the user said to hold off.', '用户说了先不要做。', '使用者說了先不要做。'],
  notWithoutCode: ['When no code has changed.', '没有改动代码。', '沒有變更程式碼。'],
  notOutsideArea: ['When there were no changes to {area}.', '没有改动{area}。', '沒有變更{area}。'],
  documentation: ['documentation', '文档', '文件'],
  notUnaffected: [
    'When the change does not affect what {path} says.',
    '改动不影响 {path} 的内容。',
    '變更不影響 {path} 的內容。',
  ],
  notOnceItWorks: [
    'When {command} has started to work.',
    '{command} 已经恢复正常。',
    '{command} 已經恢復正常。',
  ],
  notOtherCause: [
    'When the failure plainly has another cause.',
    '失败明显另有原因。',
    '失敗明顯另有原因。',
  ],
  notOwnWay: [
    'When the project has its own way of doing this.',
    '项目另有自己的做法。',
    '專案另有自己的做法。',
  ],
  notOverruled: [
    'When the user asks for something else this time.',
    '用户这次另有要求。',
    '使用者這次另有要求。',
  ],

  failsHere: ['{command} fails here.', '{command} 在这里会失败。', '{command} 在這裡會失敗。'],
  mayFail: [
    '{command} often fails here.',
    '{command} 在这里经常失败。',
    '{command} 在這裡經常失敗。',
  ],
  mayFailWith: [
    '{command} sometimes fails with {error}.',
    '{command} 有时会失败，报错为 {error}。',
    '{command} 有時會失敗，錯誤訊息為 {error}。',
  ],
  failsIn: [
    '{command} fails when the shell is in {place}.',
    '在{place}下运行 {command} 会失败。',
    '在{place}下執行 {command} 會失敗。',
  ],
  projectRoot: ['the project root', '项目根目录', '專案根目錄'],
  runFrom: [
    'Run {command} from {place}.',
    '请在{place}下运行 {command}。',
    '請在{place}下執行 {command}。',
  ],
  allFrom: [
    'Run all the steps from {place}.',
    '所有步骤都在{place}下运行。',
    '所有步驟都在{place}下執行。',
  ],
  elsewhere: ['At another time: {quote}', '另一次说：{quote}', '另一次說：{quote}'],
  errorIs: ['The error is {error}.', '报错为 {error}。', '錯誤訊息為 {error}。'],
  runWithout: [
    'Run it without {word}, as in {commands}.',
    '去掉 {word} 再运行，例如 {commands}。',
    '去掉 {word} 再執行，例如 {commands}。',
  ],
  useInstead: ['Use {commands} instead.', '请改用 {commands}。', '請改用 {commands}。'],
  runFirst: [
    'When {command} fails, run {fix} and try again.',
    '{command} 失败时，先运行 {fix} 再重试。',
    '{command} 失敗時，先執行 {fix} 再重試。',
  ],
  clearFirst: [
    'When {command} fails, see whether leftover files are the cause. If they are, {fix} has cleared it before.',
    '{command} 失败时，先确认是否由残留文件引起；如果是，{fix} 曾解决过。',
    '{command} 失敗時，先確認是否由殘留檔案引起；如果是，{fix} 曾解決過。',
  ],
  hasWorked: [
    'Where {command} failed, {fixes} has worked.',
    '{command} 失败时，{fixes} 曾经奏效。',
    '{command} 失敗時，{fixes} 曾經奏效。',
  ],
  useBefore: [
    'Use before running {command}.',
    '运行 {command} 之前使用。',
    '執行 {command} 之前使用。',
  ],
  useOnFailure: ['Use when that happens.', '遇到这种情况时使用。', '遇到這種情況時使用。'],
  standingWish: [
    "The user's standing wish: {quote}. Use whenever the work touches on this.",
    '用户的长期要求：{quote}。工作涉及此事时使用。',
    '使用者的長期要求：{quote}。工作涉及此事時使用。',
  ],

  seen: [
    'Learned from {episodes} in {sessions}',
    '学自 {sessions}中的 {episodes}',
    '學自 {sessions}中的 {episodes}',
  ],
  onDays: ['{seen} on {days}', '{seen}，共 {days}', '{seen}，共 {days}'],
  inProjects: ['{seen}, across {projects}', '{seen}，涉及 {projects}', '{seen}，涉及 {projects}'],
  sentence: ['{text}.', '{text}。', '{text}。'],
  episodes: ['{n} episode{s}', '{n} 次记录', '{n} 次紀錄'],
  sessions: ['{n} session{s}', '{n} 个会话', '{n} 個對話'],
  days: ['{n} day{s}', '{n} 天', '{n} 天'],
  projects: ['{n} project{s}', '{n} 个项目', '{n} 個專案'],
} as const satisfies Record<string, [string, string, string]>;

export type Phrase = keyof typeof PHRASES;
