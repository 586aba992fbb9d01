import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Typed, Verdict } from "../../../build/page/smolab";
import { pick } from "../../engine/editing";
import { lab, snapshot } from "../../engine/lab";
import { stepPair } from "../../engine/transport";
import { byHand, midStep, picked } from "../../state";
import { t } from "../../text";
import { Button, Checkbox, Facts } from "../controls";
import { alphaName } from "../pointWords";
import { lighting } from "./lighting";
import { useRace } from "./race";

const BLANK: Typed = ["", "", "", "", ""];

/** For a button that removes itself: the keyboard's place stays in the card. */
const keepingFocus = (action: () => void) => (): void => {
  document.querySelector<HTMLElement>(".hand")?.focus({ preventScroll: true });
  action();
};

function Partners({ first }: { first: number }): JSX.Element {
  const partners = lab.partners(first);
  return (
    <>
      <p>{t(partners.length > 0 ? "pickSecond" : "noPartner", first + 1)}</p>
      <div class="row wrap">
        {partners.map(({ point, gain }) => (
          <span key={point} {...lighting({ point })}>
            <Button kind="framed" label={t("partner", point + 1, gain)} onClick={keepingFocus(() => pick(point))} />
          </span>
        ))}
      </div>
    </>
  );
}

/** The student's own η, L, H and new α, each marked. */
function Working({ i, j }: { i: number; j: number }): JSX.Element {
  const [typed, setTyped] = useState(BLANK);
  const [verdicts, setVerdicts] = useState<Verdict[]>([]);
  const form = useRef<HTMLFormElement>(null);
  // On a phone the form is below the plot, out of sight.
  useEffect(() => {
    form.current?.scrollIntoView({ block: "nearest" });
    if (document.activeElement?.closest(".hand")) form.current?.querySelector("input")?.focus();
  }, []);
  const check = (event: Event): void => {
    event.preventDefault();
    setVerdicts(lab.trial(i, j, typed).verdicts);
  };
  const type = (place: number, text: string): void => {
    setTyped(typed.map((old, other) => (other === place ? text : old)) as Typed);
    setVerdicts(verdicts.map((verdict, other) => (other === place ? "blank" : verdict)));
  };
  const { given } = lab.trial(i, j, BLANK);
  const [first = "", second = ""] = given.map(({ name }) => name);
  return (
    <form ref={form} onSubmit={check}>
      <p>{t("workPrompt", first, second)}</p>
      {given.map(({ name, facts }) => (
        <div key={name}>
          <b>{t("pointNumber", name)}</b> <Facts facts={facts.map(([symbol, value]) => [`${symbol} =`, value])} />
        </div>
      ))}
      {["η", "L", "H", t("newAlpha", second), t("newAlpha", first)].map((name, place) => (
        <div key={name} class="answer">
          <span aria-hidden="true">{name}</span>
          <input
            type="text"
            class="number"
            aria-label={name}
            autocomplete="off"
            value={typed[place]}
            onInput={(event) => type(place, event.currentTarget.value)}
          />
          <span class={verdicts[place] === "right" ? "right" : "warning"} aria-live="polite">
            {t(`verdict.${verdicts[place] ?? "blank"}`)}
          </span>
        </div>
      ))}
      <div class="row">
        <button type="submit" class="primary">
          {t("check")}
        </button>
        <Button kind="framed" label={t("makeMove")} onClick={keepingFocus(() => stepPair(i, j))} />
      </div>
    </form>
  );
}

/** Picking pairs by hand, against the rules. */
export function Hand(): JSX.Element {
  const { state, allByHand, step, summary } = snapshot.value;
  const [i, j] = picked.value;
  const finished = useRace().filter((lap) => lap.state.status === "optimal");
  const hasWon = state.status === "optimal" && allByHand && !midStep.value && finished.length > 0;
  return (
    <div class="hand" tabIndex={-1}>
      <div class="heading">
        <h2>{t("byHand")}</h2>
        <Checkbox state={byHand} label={t("workItOut")} />
      </div>
      {hasWon && <p class="right">{t("challengeDone", step, Math.min(...finished.map((lap) => lap.steps)))}</p>}
      {i === undefined && !hasWon && <p>{t("pickFirst")}</p>}
      {i !== undefined && (j === undefined ? <Partners first={i} /> : <Working key={`${i} ${j}`} i={i} j={j} />)}
      {!midStep.value && <Facts facts={[[`${alphaName()} =`, summary.alpha]]} />}
      <p class="muted small">
        {finished.length > 0 && t("challenge")}{" "}
        {finished.map((lap) => `${t(`rule.${lap.rule}`)} ${lap.steps}`).join(" · ")}
      </p>
    </div>
  );
}
