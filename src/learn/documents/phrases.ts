/** What a template says: in English, Simplified and Traditional Chinese. */
export const DOCUMENT_PHRASES = {
  documentDescription: [
    "Writes the {kind} in the user's usual form: its headings, their order and its length. Use when they ask for their {kind}, or for “the usual”.",
    '按用户惯用的格式写{kind}：标题、顺序和篇幅。用户要写{kind}，或说“按老规矩”写时使用。',
    '按使用者慣用的格式寫{kind}：標題、順序和篇幅。使用者要寫{kind}，或說「按老規矩」寫時使用。',
  ],
  freshFacts: [
    'Take every fact from this request and its sources, and ask for what is missing. `…` is to be filled in.',
    '所有事实都取自本次请求及其材料，缺少的要问。`…` 处需要填写。',
    '所有事實都取自本次請求及其材料，缺少的要問。`…` 處需要填寫。',
  ],
  nothingElse: [
    'Write these parts in this order, and no others.',
    '按此顺序写这些部分，不加其他内容。',
    '按此順序寫這些部分，不加其他內容。',
  ],
  otherForm: [
    'The user asks for another form, or only about the content of one.',
    '用户要求别的格式，或只是询问其内容。',
    '使用者要求別的格式，或只是詢問其內容。',
  ],
  documentLanguage: ['Write it in English.', '用简体中文写。', '用繁體中文寫。'],
  documentLength: ['Keep it to {range} words.', '篇幅 {range} 字。', '篇幅 {range} 字。'],
  documentLimit: ['Keep it within {most} words.', '篇幅 {most} 字以内。', '篇幅 {most} 字以內。'],
  documentDates: ['Write dates as {form}.', '日期写成 {form}。', '日期寫成 {form}。'],
  documentStatuses: ['Mark status with {words}.', '状态用 {words} 标注。', '狀態用 {words} 標註。'],
  noEmoji: ['Use no emoji.', '不用 emoji。', '不用 emoji。'],
  documentFolder: ['Save it in {folder}.', '保存到 {folder}。', '儲存到 {folder}。'],
  documentWord: [
    'Say {wanted}, not {word}.',
    '用 {wanted}，不用 {word}。',
    '用 {wanted}，不用 {word}。',
  ],
  documentStyle: [
    "The user's style, {key}: {value}.",
    '用户的风格，{key}：{value}。',
    '使用者的風格，{key}：{value}。',
  ],

  documentTitle: ['The title: {title}', '标题：{title}', '標題：{title}'],
  documentSection: ['{heading}: {about}', '{heading}：{about}', '{heading}：{about}'],
  bulletsForm: ['bullets ({range})', '{range} 条要点', '{range} 條要點'],
  numberedForm: ['a numbered list ({range})', '编号列表，{range} 条', '編號清單，{range} 條'],
  checklistForm: ['a checklist ({range})', '{range} 条勾选项', '{range} 條勾選項'],
  tableForm: [
    'a table with the columns {columns}',
    '表格，列为 {columns}',
    '表格，欄位為 {columns}',
  ],
  proseForm: ['prose', '成段文字', '成段文字'],
  fieldForm: ['on the same line', '写在同一行', '寫在同一行'],
  emptyForm: ['only what follows', '其下为后面各节', '其下為後面各節'],
  documentOptional: ['if there is something to say', '有内容时才写', '有內容時才寫'],
  documentRepeats: ['once for each topic', '每个主题一节', '每個主題一節'],

  hasHeadings: ['It has the headings {headings}', '包含标题 {headings}', '包含標題 {headings}'],
  documentInOrder: [
    'Its headings are in the usual order',
    '标题按惯用的顺序排列',
    '標題按慣用的順序排列',
  ],
  atMost: ['It has at most {most} characters', '不超过 {most} 个字符', '不超過 {most} 個字元'],
  datesAre: ['Its dates are {form}', '日期格式为 {form}', '日期格式為 {form}'],
} as const satisfies Record<string, [string, string, string]>;
