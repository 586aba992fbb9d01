import type { JSX } from "preact";
import { lab } from "../../../engine/lab";
import { t } from "../../../text";
import { Button, Checkbox, Facts, Slider } from "../../controls";
import { Frame } from "../Frame";
import { choices, glide, Linked, line, now, number, ownLine, scale, tuple, useOverlay } from "../study";

/** The slider's stops: this many to each doubling, with 1 exactly at `one`. They lie within `SCALES`. */
const STOPS = { perDoubling: 20, one: 26, last: 60 };
const GLIDE_MS = 1200;

function slide(stop: number): void {
  scale.value = 2 ** ((stop - STOPS.one) / STOPS.perDoubling);
}

export function Scale(): JSX.Element {
  useOverlay("scale");
  const { classes } = now();
  const [figure, reading] = [<Linked view="scale" />, lab.readScale(choices())];
  if (!reading)
    return <Frame figure={figure} sentence={t(classes.length > 1 ? "scale.flat" : "margin.needsClasses")} />;
  const { w, b, point, functional, geometric, separates } = reading;
  const key = scale.value !== 1 ? "scale.free" : separates ? "scale.canonical" : "scale.soft";
  return (
    <Frame
      figure={figure}
      sentence={<span class="steady">{t(key, point + 1)}</span>}
      controls={
        <>
          <Button kind="framed" label={t("scale.toOne")} onClick={() => glide(scale, 1, GLIDE_MS)} />
          <Slider
            label={t("scale.slider")}
            value={Math.round(STOPS.one + STOPS.perDoubling * Math.log2(scale.value))}
            max={STOPS.last}
            spoken={number(scale.value)}
            onInput={slide}
          />
          {(line.value || ownLine.value) && <Checkbox state={ownLine} label={t("scale.own")} />}
        </>
      }
      numbers={
        <>
          <div>
            <Facts
              facts={[
                [t("scale.functional"), number(functional), "functional"],
                [t("scale.geometric"), number(geometric), "geometric"],
              ]}
            />
          </div>
          <Facts
            facts={[
              ["w", tuple(w)],
              ["b", number(b)],
            ]}
          />
        </>
      }
    />
  );
}
