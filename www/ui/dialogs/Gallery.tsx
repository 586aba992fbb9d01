import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { drawThumbnail, type Example, type Pick, type Shape, type Xy } from "../../../build/page/smolab";
import { save } from "../../engine/autosave";
import { drawNextFrame } from "../../engine/frames";
import { openPick, openWork } from "../../engine/open";
import { discardWork, listWorks, readWork, type Work } from "../../engine/shelf";
import { language } from "../../state";
import { t } from "../../text";
import { Button, NumberField, Slider } from "../controls";
import { look } from "../Figure";
import { Dialog } from "./Dialog";

const EXAMPLES: Example[] = [
  "welcome",
  "clipping",
  "li_hang_example",
  "li_hang_exercise",
  "li_hang_soft",
  "manning",
  "xor",
  "bias_range",
];
const SHAPES: Shape[] = ["blobs", "overlap", "outlier", "imbalance", "xor", "circles", "moons", "spirals"];
const SIZES = [10, 20, 40, 60, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];
const THUMBNAIL: Xy = [176, 110];
const THUMBNAIL_POINTS = 200;
const SAVED_THUMBNAIL_POINTS = 1000;

const recipe = signal({ size: 60, noise: 0.3, seed: 1 });

/** Without a `pick`, the thumbnail stays blank. */
function Item({ pick, name, onClick }: { pick: Pick | undefined; name: string; onClick?: () => void }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const small = pick && "size" in pick ? { ...pick, size: Math.min(pick.size, THUMBNAIL_POINTS) } : pick;
  useEffect(() => {
    drawNextFrame(() => small && canvas.current && drawThumbnail(small, look(THUMBNAIL), canvas.current));
  }, [JSON.stringify(small)]);
  const [width, height] = THUMBNAIL.map((side) => Math.round(side * Math.max(devicePixelRatio, 2)));
  return (
    <button type="button" onClick={onClick ?? (() => pick && openPick(pick))}>
      <canvas ref={canvas} width={width} height={height} />
      {name}
    </button>
  );
}

function Recipe(): JSX.Element {
  const { size, noise, seed } = recipe.value;
  const set = (part: Partial<typeof recipe.value>): void => {
    recipe.value = { ...recipe.value, ...part };
  };
  return (
    <div class="row wrap recipe">
      <div class="slider">
        <span aria-hidden="true">
          {t("size")} {size.toLocaleString("en")}
        </span>
        <Slider
          label={t("size")}
          value={SIZES.indexOf(size)}
          max={SIZES.length - 1}
          spoken={String(size)}
          onInput={(stop) => set({ size: SIZES[stop] ?? size })}
        />
      </div>
      <div class="slider">
        <span aria-hidden="true">
          {t("noise")} {noise}
        </span>
        <Slider
          label={t("noise")}
          value={Math.round(noise * 20)}
          max={20}
          spoken={String(noise)}
          onInput={(stop) => set({ noise: stop / 20 })}
        />
      </div>
      <div class="field">
        <span aria-hidden="true">{t("seed")}</span>
        <NumberField label={t("seed")} value={seed} onCommit={(typed) => set({ seed: Math.abs(typed) >>> 0 })} />
      </div>
    </div>
  );
}

function SavedItem({ work }: { work: Work }): JSX.Element {
  const [scene, setScene] = useState<string | undefined>(undefined);
  useEffect(() => {
    if ((work.points ?? 0) <= SAVED_THUMBNAIL_POINTS) void readWork(work.id).then(setScene);
  }, [work]);
  const when = new Date(work.time).toLocaleString(language.value, { dateStyle: "short", timeStyle: "short" });
  return (
    <Item
      pick={scene ? { scene } : undefined}
      name={`${t("pointsCount", work.points ?? 0)} · ${when}`}
      onClick={() => openWork(work)}
    />
  );
}

function EarlierWork(): JSX.Element | null {
  const [works, setWorks] = useState<Work[]>([]);
  const refresh = (): Promise<void> => listWorks("scene").then(setWorks);
  useEffect(() => {
    save();
    // Without a database there is no earlier work to list.
    refresh().catch(() => {});
  }, []);
  if (works.length === 0) return null;

  return (
    <>
      <h3>{t("earlierWork")}</h3>
      <ul class="gallery works">
        {works.map((work) => (
          <li key={work.id}>
            <SavedItem work={work} />
            <Button
              bare
              icon="clear"
              label={t("delete")}
              onClick={() => confirm(t("confirmDelete")) && discardWork(work).then(refresh)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

export function Gallery(): JSX.Element {
  return (
    <Dialog title={t("examples")}>
      <h3>{t("textbook")}</h3>
      <div class="gallery">
        {EXAMPLES.map((example) => (
          <Item key={example} pick={{ example }} name={t(`example.${example}`)} />
        ))}
      </div>
      <div class="heading">
        <h3>{t("generated")}</h3>
        <Recipe />
      </div>
      <div class="gallery">
        {SHAPES.map((shape) => (
          <Item key={shape} pick={{ shape, ...recipe.value }} name={t(`shape.${shape}`)} />
        ))}
      </div>
      <EarlierWork />
    </Dialog>
  );
}
