import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type MapCell, settingText } from "../../../build/page/smolab";
import { lab, runId, snapshot } from "../../engine/lab";
import { calmRevision } from "../../engine/pace";
import { assessment, testFacts } from "../../engine/testing";
import * as tuning from "../../engine/tuning";
import { dragging, language, midStep, options } from "../../state";
import { t } from "../../text";
import { Button, Facts, Select } from "../controls";
import { Figure, figurePlace, figureSize } from "../Figure";
import { Frame } from "../panels/Frame";
import { useTestMarks } from "./marks";
import { holdOut, share } from "./Sources";
import { refusalText, scoreText, shown, verdictText } from "./words";

const { mapping, touchedCell } = tuning;
const ARROWS: Record<string, MapCell> = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, 0], ArrowDown: [-1, 0] };

type Press = MouseEvent & { currentTarget: HTMLCanvasElement };

const cellUnder = (event: Press): MapCell | undefined =>
  lab.cellAt(figureSize(event.currentTarget), figurePlace(event.currentTarget, event));

function touch(cell: MapCell | undefined): void {
  if (cell?.join() !== touchedCell.value?.join()) touchedCell.value = cell;
}

function take(cell: MapCell | undefined): void {
  const setting = cell && tuning.settingOf(cell);
  if (!setting) return;
  touch(undefined);
  tuning.takeSetting(setting);
}

let visited: MapCell | undefined;

function onKeyDown(event: KeyboardEvent): void {
  const [{ map }, arrow] = [mapping.value, ARROWS[event.key]];
  if (!map || (!arrow && event.key !== "Enter")) return;
  event.preventDefault();
  const from = [touchedCell.value, visited, map.best].find((cell) => cell && tuning.settingOf(cell)) ?? [0, 0];
  if (!arrow) {
    take(from);
    return;
  }
  // The curve has C across.
  const [up, across] = map.kernels.length === 1 ? [arrow[0] + arrow[1], 0] : arrow;
  const to: MapCell = [from[0] + up, from[1] + across];
  visited = tuning.settingOf(to) ? to : from;
  touch(visited);
}

/** A cell's settings and score. */
function describe(cell: MapCell | undefined): string | undefined {
  const [setting, outcome] = cell ? [tuning.settingOf(cell), mapping.value.map?.cells[cell[0]]?.[cell[1]]] : [];
  if (!setting || !outcome) return undefined;
  const score = typeof outcome === "string" ? t(`test.cell.${outcome}`) : shown(outcome.error);
  return `${settingText(setting, language.value)}: ${score}`;
}

/** One line under the map: how far it has got, the cell in hand, or the best cell. */
function Reading(): JSX.Element {
  const { map, end, refusal } = mapping.value;
  const cells = map?.cells.flat() ?? [];
  const [touched, best] = [describe(touchedCell.value), describe(map?.best ?? undefined)];
  if (refusal) return <p class="map-reading warning">{refusalText(refusal)}</p>;
  return (
    <div class="map-reading">
      {!end && (
        <progress
          aria-label={t("test.filling")}
          max={cells.length || 1}
          value={cells.filter((cell) => cell !== "waiting").length}
        />
      )}
      <span aria-live={end ? "polite" : "off"}>
        {touched ?? (end && best && t(end === "done" ? "test.best" : "test.bestSoFar", best))}
      </span>
      {!end && <Button kind="link" label={t("cancel")} onClick={tuning.cancelMap} />}
      {end === "cancelled" && <Button kind="link" label={t("test.resume")} onClick={tuning.resumeMap} />}
      {end === "done" && best && !touched && (
        <Button kind="link" label={t("test.useBest")} onClick={() => take(map?.best ?? undefined)} />
      )}
    </div>
  );
}

function Errors(): JSX.Element | null {
  const judged = assessment.value;
  if (!judged || midStep.value) return null;
  const isOffered = testFacts.value.points === 0 && !options.locked;
  const test = isOffered ? (
    <Button kind="link" label={t("test.holdOutShare", share.value)} onClick={holdOut} />
  ) : (
    scoreText(judged.test)
  );
  return (
    <Facts
      facts={[
        [t("test.trainingError"), scoreText(judged.training), "trainingError"],
        [t("test.testError"), test, "testError"],
      ]}
    />
  );
}

function Choices(): JSX.Element {
  const kernel = useComputed(() => snapshot.value.kernel.type).value;
  const both = t(kernel === "rbf" ? "test.cAndGamma" : "test.cAndDegree");
  return (
    <>
      {(kernel === "rbf" || kernel === "polynomial") && (
        <Select
          label={t("test.vary")}
          value={tuning.cAlone.value ? "c" : "both"}
          choices={[
            ["both", both],
            ["c", t("test.cAlone")],
          ]}
          onChange={(choice) => {
            tuning.cAlone.value = choice === "c";
          }}
        />
      )}
      <Select
        label={t("test.folds")}
        term="folds"
        value={String(tuning.folds.value)}
        choices={tuning.FOLDS.map(
          (each) => [String(each), each === "loo" ? t("test.leaveOneOut") : String(each)] as const,
        )}
        onChange={(choice) => {
          tuning.folds.value = tuning.FOLDS.find((each) => String(each) === choice) ?? 5;
        }}
      />
    </>
  );
}

function followMap(): void {
  tuning.tuningRevision.value;
  if (dragging.value) calmRevision();
  else runId.value;
}

const Verdict = (): JSX.Element => <>{verdictText()}</>;

export function MapTopic(): JSX.Element {
  useTestMarks();
  useLayoutEffect(tuning.keepMap, []);
  return (
    <Frame
      figure={
        <Figure
          view="map"
          follow={followMap}
          role="application"
          tabIndex={0}
          aria-description={t("test.mapKeys")}
          onPointerMove={(event) => event.pointerType !== "touch" && touch(cellUnder(event))}
          onPointerLeave={() => touch(undefined)}
          onBlur={() => touch(undefined)}
          onMouseDown={(event) => event.preventDefault()}
          onClick={(event) => take(cellUnder(event))}
          onKeyDown={onKeyDown}
        />
      }
      sentence={<Verdict />}
      numbers={
        <>
          <Errors />
          <Reading />
          <div class="frame-controls">
            <Choices />
          </div>
        </>
      }
    />
  );
}
