import type { JSX } from "preact";
import type { FanReading } from "../../../../build/page/smolab";
import { lab } from "../../../engine/lab";
import { t } from "../../../text";
import { Button, Facts, Slider } from "../../controls";
import { Frame } from "../Frame";
import { glide, jiggle, Linked, MAX_JIGGLE, now, number, pairFact, replayMotion, useOverlay } from "../study";

const JIGGLE_MS = 4000;

function sentence({ lines, survivors }: FanReading): string {
  if (jiggle.value === 0) return t("fan.still", lines);
  return survivors > 1 ? t("fan.some", survivors, lines) : t(survivors === 1 ? "fan.last" : "fan.gone");
}

/** Shakes the points harder and harder, until only the widest line is left. */
function shake(): void {
  if (jiggle.value >= 1) jiggle.value = 0;
  glide(jiggle, 1, 0.85 * JIGGLE_MS);
  replayMotion(JIGGLE_MS);
}

function slide(percent: number): void {
  jiggle.value = percent / 100;
}

export function Fan(): JSX.Element {
  useOverlay("fan");
  const scene = now();
  const [figure, reading] = [<Linked view="fan" />, lab.readFan(jiggle.value)];
  if (!reading)
    return <Frame figure={figure} sentence={t(scene.classes.length > 1 ? "fan.none" : "margin.needsClasses")} />;
  return (
    <Frame
      figure={figure}
      sentence={
        <span class="steady">
          {sentence(reading)} {reading.aside > 0 && <span class="muted">{t("fan.aside", reading.aside)}</span>}
        </span>
      }
      controls={
        <>
          <Button kind="framed" label={t("fan.jiggle")} onClick={shake} />
          <Slider
            label={t("fan.radius")}
            value={Math.round(100 * jiggle.value)}
            max={100 * MAX_JIGGLE}
            spoken={number(reading.radius)}
            onInput={slide}
            onChange={() => replayMotion(JIGGLE_MS / 2)}
          />
        </>
      }
      numbers={
        <Facts
          facts={[
            [t("fan.survivors"), `${reading.survivors} / ${reading.lines}`],
            [t("fan.limit"), number(reading.limit)],
            pairFact(scene),
          ]}
        />
      }
    />
  );
}
