let segmenter: Intl.Segmenter | undefined;

/** A text's words and signs, in order. Chinese is parted by the dictionary that Node has. */
export function segmentsOf(text: string): string[] {
  // The runs are short, because the segmenter's cost grows with the square.
  return (text.match(/[\u3400-\u9fff]{1,100}|[\w'’-]+|\S/g) ?? []).flatMap((run) => {
    if (!/^[\u3400-\u9fff]/.test(run)) return run;
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
    return Array.from(segmenter.segment(run), ({ segment }) => segment);
  });
}
