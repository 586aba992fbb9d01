import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { drawThumbnail, type Example, type Names, type Pick, type Shape, type Xy } from "../../../build/page/smolab";
import { save } from "../../engine/autosave";
import { drawNextFrame } from "../../engine/frames";
import { openPick, openWork } from "../../engine/open";
import { discardWork, listWorks, readWork, type Work } from "../../engine/shelf";
import { language } from "../../state";
import { inLanguage, t } from "../../text";
import { ideas, sources } from "../../text/gallery";
import { Button, NumberField, Slider } from "../controls";
import { look } from "../Figure";
import { Noticed } from "../Note";
import { Dialog } from "./Dialog";

/** The examples, by the idea that they show. A shape is generated to the reader's recipe. */
const GROUPS = {
  band: [{ example: "welcome" }, { shape: "blobs" }, { example: "idle_on_margin" }],
  slack: [{ shape: "overlap" }, { shape: "outlier" }, { shape: "imbalance" }],
  kernels: [{ shape: "circles" }, { shape: "moons" }, { shape: "xor" }, { shape: "spirals" }, { example: "xor" }],
  classes: [{ shape: "four_classes" }, { example: "tie" }],
  tasks: [{ shape: "trend" }, { shape: "wave" }, { shape: "strays" }],
  real: [{ example: "iris" }, { example: "penguins" }],
  textbook: [
    { example: "li_hang_example" },
    { example: "li_hang_exercise" },
    { example: "li_hang_soft" },
    { example: "manning" },
  ],
  corners: [{ example: "clipping" }, { example: "bias_range" }, { example: "coincident" }],
} satisfies Record<string, Entry[]>;

type Entry = { example: Example } | { shape: Shape };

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
      <span>{name}</span>
    </button>
  );
}

function namesOf(example: Example): Names | undefined {
  const source = sources[example];
  if (!source) return undefined;
  const [x1, x2, negative, positive, third = ""] = [...source.axes, ...source.species].map(inLanguage);
  return { x1, x2, negative, positive, others: [[2, third]] };
}

function Card({ entry }: { entry: Entry }): JSX.Element {
  const name = "shape" in entry ? (`shape.${entry.shape}` as const) : (`example.${entry.example}` as const);
  return (
    <li>
      <Item
        pick={"shape" in entry ? { ...entry, ...recipe.value } : { ...entry, names: namesOf(entry.example) }}
        name={t(name)}
      />
      <p>
        <Noticed name={name} />
      </p>
    </li>
  );
}

function Recipe(): JSX.Element {
  const { size, noise, seed } = recipe.value;
  const set = (part: Partial<typeof recipe.value>): void => {
    recipe.value = { ...recipe.value, ...part };
  };
  return (
    <div class="row wrap recipe">
      <span class="muted">{t("generated")}</span>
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
  const heading = useRef<HTMLHeadingElement>(null);
  const refresh = (): Promise<void> => listWorks("scene").then(setWorks);
  useEffect(() => {
    save();
    // Without a database there is no earlier work to list.
    refresh().catch(() => {});
  }, []);
  if (works.length === 0) return null;

  return (
    <>
      <Button kind="link to-works" label={`${t("earlierWork")} ↓`} onClick={() => heading.current?.scrollIntoView()} />
      <h3 ref={heading}>{t("earlierWork")}</h3>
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
      <Recipe />
      {(Object.keys(GROUPS) as (keyof typeof GROUPS)[]).map((idea) => (
        <section key={idea}>
          <h3>{inLanguage(ideas[idea])}</h3>
          <ul class="gallery ideas">
            {GROUPS[idea].map((entry) => (
              <Card key={JSON.stringify(entry)} entry={entry} />
            ))}
          </ul>
        </section>
      ))}
      <EarlierWork />
    </Dialog>
  );
}
