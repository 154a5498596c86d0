/** The wording of taught skills: in English, Simplified and Traditional Chinese. */
export const TEACH_PHRASES = {
  taught: ['Taught by the user.', '由用户传授。', '由使用者傳授。'],
  whenAskedFor: ['Use when the user asks for this.', '用户要求时使用。', '使用者要求時使用。'],
  whenTold: [
    'Use when the user asks for this, or says "{phrase}".',
    '用户要求时，或说“{phrase}”时使用。',
    '使用者要求時，或說「{phrase}」時使用。',
  ],
  itsTime: ['It is due {time}.', '时间：{time}。', '時間：{time}。'],
  writeDocument: ['Write the {document}', '写{document}', '寫{document}'],
  itsTemplate: ['## Template', '## 模板', '## 範本'],
} as const satisfies Record<string, [string, string, string]>;
