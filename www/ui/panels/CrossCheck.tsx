import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { decimal, type Form, type QpAnswer } from "../../../build/page/smolab";
import { keepDone } from "../../engine/jobs";
import { change, lab, runId, snapshot } from "../../engine/lab";
import { t } from "../../text";
import { Button, Table } from "../controls";
import { Equation, Tex } from "../Tex";

const FORMS: Form[] = ["primal", "dual"];
/** Up to this size the check runs by itself after each edit. */
const AUTOMATIC = 100;
const PAUSE_MS = 250;

/** Without a form, it is SMO's own. */
function resultRow(form: Form | undefined, answer: QpAnswer, ms: number): string[] {
  const name = form ? t(`form.${form}`) : "SMO";
  if (answer.status === "too_large") return [name, t("qpOverLimit", ...lab.qpSize(form ?? "primal"))];
  if (answer.status === "infeasible" && !form) return [name, t("status.not_separable")];
  if (answer.status !== "solved") return [name, t(`qp.${answer.status}`)];
  const { w, b, objective } = lab.opinion(answer);
  return [name, w ?? "—", b, objective, `${decimal(ms, 2)} ms`];
}

interface Result {
  run: number;
  form: Form | undefined;
  answer: QpAnswer;
  ms: number;
}

/** Why rows that look different agree. */
function Remarks({ results }: { results: Result[] }): JSX.Element {
  const { bRange, classPairs } = snapshot.value;
  const remarks = [
    classPairs.length > 0 && t("qpOnePair"),
    bRange && t("qpBiasRange", ...bRange),
    results.some(({ answer }) => answer.status === "unbounded") && t("qpInseparable"),
  ];
  return <p class="muted">{remarks.filter(Boolean).join(" ")}</p>;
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
          source={`\\min\\ \\tfrac12 z^\\top P z + q^\\top z,\\quad Gz \\le h${form === "dual" ? ",\\quad Az = r" : ""}`}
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
  const [run, [points = 0, limit = 0]] = [runId.value, lab.qpSize("primal")];
  const hasClasses = useComputed(() => snapshot.value.state.status !== "needs_both_classes").value;
  const [received, setResults] = useState<Result[]>([]);
  const results = received.filter((result) => result.run === run);
  const [choice, setChoice] = useState<{ run: number; wanted: boolean } | undefined>(undefined);
  const isPossible = hasClasses && points <= limit;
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
          setResults((earlier) => [...earlier, { run, form, ...result }]);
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
      <p class="muted">{t("qpIntro")}</p>
      {!isPossible && <p>{hasClasses ? t("qpOverLimit", points, limit) : t("qpNeedsPoints")}</p>}
      {results.length > 0 && (
        <>
          <Table
            head={[t("method"), "w", "b", t("objective"), t("time")]}
            rows={results.map(({ form, answer, ms }) => resultRow(form, answer, ms))}
          />
          <Remarks results={results} />
        </>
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
