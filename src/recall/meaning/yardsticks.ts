/**
 * Made-up skills on subjects far apart. They are embedded beside the real ones, to show what a
 * model gives for an unrelated text where the library is too small or too narrow to show it.
 */
export const YARDSTICKS = [
  'bake bread: Mix, prove and bake a sourdough loaf.',
  'prune roses: Cut back rose bushes at the end of winter.',
  'tune guitar: Bring the strings of an instrument to pitch.',
  'train puppy: Teach a young dog to sit, stay and walk on a lead.',
  'chess openings: Explain the ideas behind the first moves of a game.',
  'identify birds: Name a bird from its song, size and colours.',
  'knit scarf: Choose wool and needles, and follow a pattern.',
  'mend tap: Replace the washer of a dripping kitchen tap.',
  'marathon plan: Build up weekly distance before a long race.',
  'roman history: Tell of the emperors and wars of ancient Rome.',
  'star chart: Find planets and constellations in the night sky.',
  'probate estate: Settle the will and debts of someone who has died.',
  'soothe baby: Help an infant to feed and fall asleep.',
  'change tyre: Jack up a car and fit the spare wheel.',
  'glaze pottery: Coat and fire clay bowls in a kiln.',
  'sail dinghy: Rig a small boat, and steer it against the wind.',
  '泡茶: 选择茶叶和水温，冲泡一壶乌龙茶。',
  '练书法: 用毛笔临摹楷书字帖。',
  '种水稻: 育秧、插秧，并管理稻田的水位。',
  '打太极: 学习太极拳的基本动作和呼吸。',
  '养金鱼: 给鱼缸换水，按时喂食。',
  '包饺子: 和面、调馅，再下锅煮熟。',
  '看京剧: 介绍戏曲的角色、唱腔和脸谱。',
  '爬雪山: 准备登山装备，预防高原反应。',
];
