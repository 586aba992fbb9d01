import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { decimal, type Form, limits, opinion, type QpAnswer } from "../../../build/page/smolab";
import { keepDone } from "../../engine/jobs";
import { change, lab, pointCount, runId, snapshot } from "../../engine/lab";
import { t } from "../../text";
import { Button, Table } from "../controls";
import { Equation, Tex } from "../Tex";

const FORMS: Form[] = ["primal", "dual"];
/** Up to this size the check runs by itself after each edit. */
const AUTOMATIC = 100;
const PAUSE_MS = 250;

interface Result {
  form: Form | undefined;
  answer: QpAnswer;
  ms: number;
}

function resultRow({ form, answer, ms }: Result): (string | undefined)[] {
  const [name, { w, b, objective }] = [form ? t(`form.${form}`) : "SMO", opinion(answer)];
  if (answer.status !== "solved") return [name, t(`qp.${answer.status}`)];
  return [name, w ?? "—", b, objective, `${decimal(ms, 2)} ms`];
}

function Matrices({ form }: { form: Form }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  runId.value;
  const matrices = isOpen ? lab.matrices(form) : [];
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("matricesOf", t(`form.${form}`))}</summary>
      <p>
        <Tex
          source={`\\min\\ \\tfrac12 z^\\top P z + q^\\top z,\\quad Gz \\le h${form === "dual" ? ",\\quad Az = 0" : ""}`}
        />
      </p>
      <p class="muted">{t(`variables.${form}`)}</p>
      {matrices.length > 0 ? (
        <div class="matrices" tabIndex={0}>
          <Equation pieces={matrices} />
        </div>
      ) : (
        <p class="muted">{t("matricesTooLarge")}</p>
      )}
    </details>
  );
}

/** SMO and Clarabel on the same problem, in a worker. */
export function CrossCheck(): JSX.Element {
  const [run, points] = [runId.value, pointCount.value];
  const hasClasses = useComputed(() => snapshot.value.state.status !== "needs_both_classes").value;
  const [results, setResults] = useState<Result[]>([]);
  const [choice, setChoice] = useState<{ run: number; wanted: boolean } | undefined>(undefined);
  const isPossible = hasClasses && points <= limits().qp;
  const isWanted = isPossible && (choice?.run === run ? choice.wanted : points <= AUTOMATIC);

  useEffect(() => {
    setResults([]);
    if (!isWanted) return;
    const { stop } = keepDone({
      key: () => runId.value === run && run,
      pauseMs: PAUSE_MS,
      async work(job) {
        const problem = lab.job();
        for (const form of [undefined, ...FORMS]) {
          const result = await job.run("crossCheck", [problem, form]);
          if (form && result.answer.status === "solved") change(() => lab.overlay(result.answer));
          setResults((earlier) => [...earlier, { form, ...result }]);
        }
      },
      onFailure: () => setChoice({ run, wanted: false }),
      onRetry: () => setChoice({ run, wanted: true }),
    });
    return stop;
  }, [run, isWanted]);

  return (
    <div id="cross-check">
      <h2>{t("qpTitle")}</h2>
      <p class="muted">
        {t("qpIntro")} {t("qpLimit", limits().qp)}
      </p>
      {results.length > 0 && (
        <Table head={[t("method"), "w", "b", t("objective"), t("time")]} rows={results.map(resultRow)} />
      )}
      {isPossible && results.length <= FORMS.length && (
        <p class="row">
          {isWanted && <progress aria-label={t("solving")} />}
          <Button
            kind="framed"
            label={t(isWanted ? "cancel" : "qpRun")}
            onClick={() => setChoice({ run, wanted: !isWanted })}
          />
        </p>
      )}
      {FORMS.map((form) => (
        <Matrices key={form} form={form} />
      ))}
    </div>
  );
}
