import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Row, SortKey } from "../../../build/page/smolab";
import { edit, pick } from "../../engine/editing";
import { lab, snapshot } from "../../engine/lab";
import { calmRevision } from "../../engine/pace";
import { focus, fractions, isPhone, magnification, midStep, options, selected, tool } from "../../state";
import { t } from "../../text";
import { labelText } from "../classes";
import { Button, Facts, NumberField } from "../controls";
import { labelInHand, plotCentre } from "../plot/actions";
import { alphaName, caseName, hasLabels, marginName } from "../pointWords";
import { Bars } from "./Bars";
import { lighting } from "./lighting";

/** Only this many rows exist at a time; the rest are empty space of the same height. */
const WINDOW = 36;
const ROW_PIXELS = 30;
const TOUCH_ROW_PIXELS = 45;

function PointRow({ row, place, height }: { row: Row; place: number; height: number }): JSX.Element {
  const { point, at } = row;
  const isLit = focus.value === point;
  const choose = (): void => {
    if (tool.value === "pick") pick(point);
    else selected.value = point;
  };
  return (
    <tr
      class={isLit ? "lit" : undefined}
      style={{ height: `${height}px` }}
      aria-rowindex={place + 2}
      {...lighting({ point })}
    >
      <th scope="row">
        <Button label={String(point + 1)} onClick={choose} />
      </th>
      {["x₁", "x₂"].map((name, axis) => (
        <td key={name}>
          <NumberField
            label={t("coordinateOf", name, point + 1)}
            value={at[axis] ?? 0}
            readOnly={options.locked}
            onCommit={(typed) => edit({ type: "move", point, to: axis === 0 ? [typed, at[1]] : [at[0], typed] })}
          />
        </td>
      ))}
      {hasLabels.value && (
        <td>
          <Button
            kind={{ 1: "positive", "-1": "negative" }[row.y] ?? ""}
            label={labelText(row.y)}
            hint={t("relabelPoint", point + 1)}
            disabled={options.locked}
            onClick={() => edit({ type: "relabel", point })}
          />
        </td>
      )}
      {midStep.value ? (
        <td colSpan={4} class="muted">
          …
        </td>
      ) : (
        <>
          <td>{row.alpha}</td>
          <td>{row.margin}</td>
          <td>{row.slack}</td>
          <td class={row.kkt === "violating" ? "warning" : "muted"}>{caseName(row.kkt, true)}</td>
        </>
      )}
    </tr>
  );
}

function PointTable(): JSX.Element {
  calmRevision();
  const [[key, descending], setOrder] = useState<[SortKey, boolean]>(["point", false]);
  const [scrolled, setScrolled] = useState(0);
  const [{ points }, height] = [snapshot.peek(), isPhone.value ? TOUCH_ROW_PIXELS : ROW_PIXELS * magnification.value];
  const first = Math.max(0, Math.min(scrolled - 6, points - WINDOW));
  const rows = [...lab.sorted(key, descending, first, WINDOW)].flatMap(
    (point) => lab.row(point, fractions.value) ?? [],
  );
  const columns: Partial<Record<SortKey, string>> = {
    point: "#",
    x1: "x₁",
    x2: "x₂",
    ...(hasLabels.value && { y: "y" }),
    alpha: alphaName(),
    margin: marginName(),
    slack: t("slack"),
    kkt: "KKT",
  };
  return (
    <div class="sheet" onScroll={(event) => setScrolled(Math.floor(event.currentTarget.scrollTop / height))}>
      <table aria-label={t("panel.points")} aria-rowcount={points + 1}>
        <thead>
          <tr>
            {(Object.entries(columns) as [SortKey, string][]).map(([column, name]) => (
              <th
                key={column}
                scope="col"
                aria-sort={column !== key ? "none" : descending ? "descending" : "ascending"}
              >
                <Button label={name} onClick={() => setOrder([column, column === key && !descending])} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ "--above": `${first * height}px`, "--below": `${(points - first - rows.length) * height}px` }}>
          {rows.map((row, place) => (
            <PointRow key={row.point} row={row} place={first + place} height={height} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Tally(): JSX.Element | null {
  const { support, bound, violation } = snapshot.value.summary;
  if (midStep.value) return null;
  return (
    <div class="frame-numbers">
      <Facts
        facts={[
          ["α > 0:", support, "alpha"],
          [t("atBound"), bound, "slack"],
          [t("violation"), violation, "kkt"],
        ]}
      />
    </div>
  );
}

export function Points(): JSX.Element {
  const add = (): boolean => edit({ type: "add", at: [lab.locate(plotCentre(), true)], y: labelInHand() });
  return (
    <>
      <Bars />
      <p class="frame-sentence">{t("pointsSentence")}</p>
      <Tally />
      <PointTable />
      {!options.locked && <Button kind="link small" label={t("addPoint")} onClick={add} />}
    </>
  );
}
