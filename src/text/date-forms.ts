const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}';

const FORMS: Record<string, RegExp> = {
  'YYYY-MM-DD': /\b\d{4}-\d\d-\d\d\b/,
  'YYYY/MM/DD': /\b\d{4}\/\d\d?\/\d\d?\b/,
  'YYYY.MM.DD': /\b20\d\d\.\d\d\.\d\d\b/,
  'DD.MM.YYYY': /\b\d\d?\.\d\d?\.20\d\d\b/,
  'DD/MM/YYYY': /\b[0-3]?\d\/(?:0?\d|1[0-2])\/\d{4}\b/,
  'MM/DD/YYYY': /\b(?:0?\d|1[0-2])\/[0-3]?\d\/\d{4}\b/,
  YYYY年M月D日: /\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日/,
  M月D日: /(?<!年 ?|\d)\d\d? ?月 ?\d\d? ?日/,
  'D Month YYYY': new RegExp(`\\b\\d\\d? ${MONTH} \\d{4}\\b`),
  'Month D, YYYY': new RegExp(`\\b${MONTH} \\d\\d?, \\d{4}\\b`),
};

export const isDateForm = (form: string) => Object.hasOwn(FORMS, form);

/** Whether a text has no date in any other form. 3月5日 may stand beside a date with its year. */
export function datesAre(text: string, form: string): boolean {
  const pattern = isDateForm(form) && FORMS[form];
  if (!pattern) throw new Error(`the forms of dates are ${Object.keys(FORMS).join('; ')}`);
  const rest = text.replace(new RegExp(pattern, 'g'), '');
  return formsIn(rest).every((other) => form.endsWith(other));
}

/** The one form of a text's dates. 03/04/2027 could be either of two, so it shows none. */
export function dateFormIn(text: string): string | undefined {
  const [form, ...others] = formsIn(text).filter((it) => datesAre(text, it));
  return others.length === 0 ? form : undefined;
}

const formsIn = (text: string) => Object.keys(FORMS).filter((form) => FORMS[form]?.test(text));
