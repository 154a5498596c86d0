import { Button } from '@mantine/core';
import { useLocation } from 'wouter';
import type { Edit, SkillSource } from '../../../../src/library/editing/api.ts';
import { useAction } from '../../api/hooks.ts';
import { FormWithPreview } from '../../components/authoring/form-with-preview.tsx';
import { usePreview, useUnsaved } from '../../components/authoring/hooks.ts';
import { Loaded } from '../../components/loaded.tsx';
import { useNotify } from '../../components/notify.ts';
import { skillPath } from '../../components/skill-link.tsx';
import { EditFields } from './edit-fields.tsx';
import { EditedSkill } from './edited-skill.tsx';
import { StaleNotice } from './stale-notice.tsx';
import { useWords } from './words.ts';

export function Editor({ source }: { source: SkillSource }) {
  const words = useWords();
  const notify = useNotify();
  const [, navigate] = useLocation();
  const { name } = source.skill;
  // The fields follow the skill until the first keystroke, and then stay on that version.
  const [typed, setTyped] = useUnsaved<Edit>(`edit ${name}`);
  const edit = typed ?? { basedOn: source.version, text: source.text, form: source.form };

  const { query, isCurrent } = usePreview('POST /skills/:name/edits/preview', { name, ...edit });
  const save = useAction('POST /skills/:name/edits', {
    onSuccess(result) {
      if (result.outcome === 'stale') return;
      const { outcome, verdict } = result;
      if (outcome === 'refused') return notify.failed(new Error(verdict.reasons.join('; ')));
      if (outcome === 'unchanged') return notify.done(words.noChanges);
      setTyped(null);
      notify.done(verdict.decision === 'hold' ? words.held(verdict.reasons) : words.saved);
      navigate(skillPath(name));
    },
  });
  const stale = save.data?.outcome === 'stale' ? save.data : undefined;
  const isRefused = isCurrent && query.data?.verdict.decision === 'refuse';

  function goOnWith(next: Edit | null) {
    setTyped(next);
    save.reset();
  }

  const saveButton = (
    <Button
      disabled={!typed || isRefused}
      loading={save.isPending}
      onClick={() => save.mutate({ name, ...edit })}
    >
      {words.save}
    </Button>
  );
  const preview = (
    <Loaded query={query}>
      {(result) => <EditedSkill result={result} isStale={stale !== undefined} />}
    </Loaded>
  );

  return (
    <>
      {stale && (
        <StaleNotice
          diff={stale.diff}
          onLayOver={() => goOnWith({ ...edit, over: stale.version })}
          onDiscard={() => goOnWith(null)}
        />
      )}
      <FormWithPreview
        preview={preview}
        saveButton={saveButton}
        onDiscard={typed ? () => goOnWith(null) : undefined}
      >
        <EditFields source={source} edit={edit} onChange={setTyped} />
      </FormWithPreview>
    </>
  );
}
