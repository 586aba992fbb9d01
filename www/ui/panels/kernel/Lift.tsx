import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { FeatureMap, Kernel, Snapshot, Weights, Xy } from "../../../../build/page/smolab";
import { changeNextFrame } from "../../../engine/frames";
import { lab } from "../../../engine/lab";
import { openPick } from "../../../engine/open";
import { isPhone, options, sheetRaised } from "../../../state";
import { t } from "../../../text";
import { Button, Facts, Select, Slider } from "../../controls";
import { Frame } from "../Frame";
import { chooseKernel, glide, Linked, lift, now, number, orbit, touchPoint, tuple } from "../study";

const LIFT_MS = 6000;
const FLATTEN_MS = 1500;
/** Radians for each pixel dragged, and for each press of an arrow key. */
const TURN = { pixel: 0.009, key: 0.1 };
const ARROWS: Record<string, Xy> = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const MAPS: Record<FeatureMap, string> = {
  paraboloid: "(x₁, x₂, x₁² + x₂²)",
  saddle: "(x₁, x₂, x₁x₂)",
  cone: "(x₁², √2·x₁x₂, x₂²)",
};

/** The animation's three stages, which is all that the words depend on. */
const stage = computed(() => (lift.value === 0 ? "flat" : lift.value < 0.75 ? "rising" : "lifted"));

const flatten = (): void => glide(lift, 0, FLATTEN_MS);

function raise(): void {
  // On a phone the figure needs the room.
  if (isPhone.peek()) sheetRaised.value = true;
  glide(lift, 1, LIFT_MS * (1 - lift.peek()));
}

function turn([by, up]: Xy): void {
  const [heading, elevation] = orbit.peek();
  const rounded = (angle: number): number => Math.round(1000 * angle) / 1000;
  orbit.value = [rounded((heading + by) % (2 * Math.PI)), rounded(Math.min(Math.max(elevation + up, 0), Math.PI / 2))];
  // A flat view does not turn, so a hand that tries to is taken to want it lifted.
  if (lift.peek() === 0) raise();
}

type Press = PointerEvent & { currentTarget: HTMLCanvasElement };
let held: { pointer: number; at: Xy } | undefined;

const turning = {
  onPointerDown(event: Press): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    held = { pointer: event.pointerId, at: [event.clientX, event.clientY] };
  },
  onPointerMove(event: Press): void {
    const hand = held;
    if (hand?.pointer !== event.pointerId) {
      touchPoint(event);
      return;
    }
    changeNextFrame("orbit", () => {
      turn([TURN.pixel * (hand.at[0] - event.clientX), TURN.pixel * (event.clientY - hand.at[1])]);
      hand.at = [event.clientX, event.clientY];
    });
  },
  onClick(): void {
    if (lift.peek() === 0) raise();
  },
  onLostPointerCapture(): void {
    held = undefined;
  },
  /** A drag leaves the arrow keys to Step and Back; only Tab gives them to this figure. */
  onMouseDown: (event: Event): void => event.preventDefault(),
  onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    turn([TURN.key * arrow[0], TURN.key * arrow[1]]);
  },
};

function sentence(scene: Snapshot, sheet: Weights | undefined): string {
  const { kernel, points } = scene;
  if (points === 0) return t("kernel.needsPoints");
  if (scene.task.type === "regress") return t("lift.curve");
  if (sheet) {
    const map = MAPS[kernel.type === "map" ? kernel.map : "cone"];
    if (stage.value !== "lifted") return t(stage.value === "flat" ? "lift.flatSheet" : "lift.rising", map);
    if (scene.state.status === "not_separable") return t("lift.inseparable");
    return t(sheet.w.some((part) => part !== 0) ? "lift.sheet" : "lift.noSheet");
  }
  if (stage.value === "flat") return t("lift.flatLand");
  return t(kernel.type === "linear" ? "lift.plane" : kernel.type === "rbf" ? "lift.bumps" : "lift.terms");
}

function Progress({ isCurve }: { isCurve: boolean }): JSX.Element {
  const slide = (percent: number): void => {
    lift.value = percent / 100;
  };
  const [isUp, percent] = [lift.value === 1, Math.round(100 * lift.value)];
  const names = isCurve ? (["lift.build", "lift.clear"] as const) : (["lift.raise", "lift.lower"] as const);
  return (
    <>
      <Button kind={isUp ? "framed" : "primary"} label={t(names[isUp ? 1 : 0])} onClick={isUp ? flatten : raise} />
      <Slider label={t("lift.progress")} value={percent} max={100} spoken={`${percent}%`} onInput={slide} />
    </>
  );
}

function liftInto(kernel: Kernel): void {
  chooseKernel(kernel);
  lift.value = 0;
  raise();
}

/** The textbook's picture: one class inside the other, parted in the bowl. */
function liftRings(): void {
  if (openPick({ shape: "circles", size: 60, noise: 0.25, seed: 1 })) liftInto({ type: "map", map: "paraboloid" });
}

function Target({ kernel }: { kernel: Kernel }): JSX.Element {
  const chosen = kernel.type === "map" ? kernel.map : kernel.type === "rbf" ? "rbf" : "own";
  const choices: [string, string][] = [...Object.entries(MAPS), ["rbf", t("lift.rbf")]];
  const choose = (name: string): void =>
    liftInto(name === "rbf" ? { type: "rbf", gamma: 1 } : { type: "map", map: name as FeatureMap });
  if (chosen === "own") choices.unshift([chosen, t("lift.own")]);
  return <Select label={t("lift.into")} value={chosen} choices={choices} onChange={choose} />;
}

export function Lift(): JSX.Element {
  const scene = now();
  const isCurve = scene.task.type === "regress";
  const sheet = isCurve ? undefined : lab.readSheet();
  const handling = isCurve
    ? {}
    : { ...turning, role: "application" as const, tabIndex: 0, "aria-label": t("lift.turn") };
  return (
    <Frame
      figure={<Linked view="lift" {...handling} />}
      sentence={<span class="steady">{sentence(scene, sheet)}</span>}
      controls={
        <>
          <Progress isCurve={isCurve} />
          {!isCurve && !options.locked && <Target kernel={scene.kernel} />}
        </>
      }
      numbers={
        sheet ? (
          <Facts
            facts={[
              ["w", tuple(sheet.w)],
              ["b", number(sheet.b)],
            ]}
          />
        ) : (
          scene.kernel.type === "linear" &&
          !isCurve &&
          !options.locked && <Button kind="link" label={t("lift.rings")} onClick={liftRings} />
        )
      }
    />
  );
}
