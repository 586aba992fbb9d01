import type { JSX } from "preact";
import { changeNextFrame, flushChanges } from "../engine/frames";
import { snapshot } from "../engine/lab";
import * as transport from "../engine/transport";
import { t } from "../text";
import { Button, Slider } from "./controls";

export function scrub(position: number): void {
  changeNextFrame("scrub", () => transport.control({ type: "seek", position }, false));
}

function Scrubber(): JSX.Element {
  const { position, length, step } = snapshot.value;
  const spoken = t("stepNumber", step);
  return (
    <Slider
      label={t("history")}
      value={position}
      max={length}
      spoken={spoken}
      onInput={scrub}
      onChange={() => flushChanges()}
    />
  );
}

export function Transport(): JSX.Element {
  const { playing, speed, SPEEDS } = transport;
  const rate = transport.stepsPerSecond();
  const pace = Number.isFinite(rate) ? t("perSecond", rate) : t("flatOut");
  const action = playing.value ? "pause" : "play";
  const setSpeed = (value: number): void => {
    speed.value = value;
  };
  return (
    <div class="transport">
      <div class="row buttons">
        <Button kind="framed" icon="reset" label={t("reset")} onClick={transport.reset} />
        <Button kind="framed" icon="back" label={t("back")} onClick={transport.back} />
        <Button kind="primary" icon={action} label={t(action)} onClick={transport.togglePlay} />
        <Button kind="framed" icon="step" label={t("step")} onClick={transport.step} />
        <Button kind="framed" icon="solve" label={t("solve")} onClick={transport.solve} />
      </div>
      <div class="slider scrubber">
        <span aria-hidden="true">{t("history")}</span>
        <Scrubber />
      </div>
      <div class="slider">
        <span aria-hidden="true">
          {t("speed")} {pace}
        </span>
        <Slider label={t("speed")} value={speed.value} max={SPEEDS.length - 1} spoken={pace} onInput={setSpeed} />
      </div>
    </div>
  );
}
