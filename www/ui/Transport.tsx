import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Rule } from "../../build/page/smolab";
import { changeNextFrame, flushChanges } from "../engine/frames";
import { send, snapshot } from "../engine/lab";
import * as transport from "../engine/transport";
import { beat, fractions, isPhone, isShown, openTopic, options, slow } from "../state";
import { t } from "../text";
import { Button, Select, Slider, Toggle } from "./controls";
import { Menu } from "./Menu";

const RULES: Rule[] = ["second_order", "max_violating", "platt", "simplified"];

export function scrub(position: number): void {
  changeNextFrame("scrub", () => transport.control({ type: "seek", position }, false));
}

function Scrubber(): JSX.Element {
  const { position, length, step } = snapshot.value;
  const spoken = t("stepNumber", step);
  return (
    <div class="slider scrubber">
      <span aria-hidden="true">{t("history")}</span>
      <Slider
        label={t("history")}
        value={position}
        max={length}
        spoken={spoken}
        onInput={scrub}
        onChange={() => flushChanges()}
      />
    </div>
  );
}

function Speed(): JSX.Element {
  const { speed, SPEEDS, OWN_PACE } = transport;
  const rate = transport.stepsPerSecond();
  const pace = rate === OWN_PACE ? t("autoSpeed") : Number.isFinite(rate) ? t("perSecond", rate) : t("flatOut");
  const setSpeed = (value: number): void => {
    speed.value = value;
  };
  return (
    <div class="slider">
      <span aria-hidden="true">
        {t("speed")} <b>{pace}</b>
      </span>
      <Slider label={t("speed")} value={speed.value} max={SPEEDS.length - 1} spoken={pace} onInput={setSpeed} />
    </div>
  );
}

function RuleChoice(): JSX.Element {
  return (
    <Select
      label={t("rule")}
      value={useComputed(() => snapshot.value.rule).value}
      choices={RULES.map((choice) => [choice, t(`rule.${choice}`)] as const)}
      onChange={(rule) => send({ type: "rule", rule })}
    />
  );
}

function toggleSlow(): void {
  const { position, jump } = snapshot.value;
  slow.value = !slow.value;
  beat.value = slow.value && position > 0 && !jump ? "choose" : undefined;
  if (slow.value) openTopic("step", "pair");
}

function Options(): JSX.Element {
  return (
    <Menu label={t("playOptions")} icon="options" from="top-right">
      {isPhone.value && isShown("history") && <Scrubber />}
      <Speed />
      {options.settings && <RuleChoice />}
      <Button label={t("slow")} hint={t("slowHint")} pressed={slow.value} onClick={toggleSlow} />
      <Toggle state={fractions} label={t("fractions")} />
    </Menu>
  );
}

export function Transport(): JSX.Element {
  const action = transport.playing.value ? "pause" : "play";
  const button = (name: "reset" | "back" | "step" | "solve", onClick: () => void): JSX.Element | false =>
    isShown(name) && <Button icon={name} label={t(name)} onClick={onClick} />;
  return (
    <div class="transport">
      <div class="row buttons">
        {button("reset", transport.reset)}
        {button("back", transport.back)}
        {isShown("play") && <Button kind="primary" icon={action} label={t(action)} onClick={transport.togglePlay} />}
        {button("step", transport.step)}
        {button("solve", transport.solve)}
      </div>
      {isShown("history") && !(isPhone.value && isShown("more")) && <Scrubber />}
      {isShown("more") && <Options />}
    </div>
  );
}
