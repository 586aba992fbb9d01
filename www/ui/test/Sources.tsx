/** The four ways to get test points. */

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { lab } from "../../engine/lab";
import { editingTest, editTest, openTestFile, testFacts } from "../../engine/testing";
import { options, snap, tool } from "../../state";
import { t } from "../../text";
import { viewSignal } from "../../view";
import { Button, NumberField, Select, Toggle } from "../controls";
import { isAdding } from "../plot/actions";
import { addHandle, type Handle } from "../plot/handles";

const SHARES = [10, 20, 30, 50];

/** In per cent. */
export const share = viewSignal("heldShare", 30, (saved) => SHARES.some((each) => each === saved));
const seed = viewSignal("heldSeed", 1, (saved) => typeof saved === "number" && saved === saved >>> 0);

export const holdOut = (): boolean => editTest({ type: "hold_out", share: share.value / 100, seed: seed.value });

/** While test points are being edited, one can be dragged or erased as a training point is. */
const testPoint: Handle = (at, reach, gesture) => {
  const point = editingTest.value && isAdding() ? lab.sweptTest(at, at, reach).at(-1) : undefined;
  if (point === undefined) return undefined;
  return {
    drag: (to) => editTest({ type: "move_test", point, to: lab.locate(to, snap.value) }, gesture),
  };
};

function chooseFile({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  const file = input.files?.[0];
  if (file) void openTestFile(file);
  // So that the same file can be opened again.
  input.value = "";
}

/** The share and the seed of a split, once there is one. */
function Split(): JSX.Element | null {
  if (testFacts.value.held_out === 0) return null;
  return (
    <div class="row wrap">
      <Select
        label={t("test.share")}
        value={String(share.value)}
        choices={SHARES.map((each) => [String(each), `${each}%`] as const)}
        onChange={(choice) => {
          share.value = Number(choice);
          holdOut();
        }}
      />
      <div class="field">
        <span aria-hidden="true">{t("seed")}</span>
        <NumberField
          label={t("seed")}
          value={seed.value}
          onCommit={(typed) => {
            seed.value = Math.abs(typed) >>> 0;
            holdOut();
          }}
        />
      </div>
    </div>
  );
}

export function Sources(): JSX.Element {
  const { points, held_out, can_draw } = testFacts.value;
  useLayoutEffect(() => {
    const remove = addHandle(testPoint);
    return () => {
      remove();
      editingTest.value = false;
    };
  }, []);
  useLayoutEffect(() => {
    if (editingTest.value && !isAdding() && tool.value !== "erase") tool.value = "positive";
  }, [editingTest.value]);
  return (
    <>
      {can_draw && <Button kind="framed" label={t("test.draw")} onClick={() => editTest({ type: "draw" })} />}
      {!options.locked && (
        <>
          {held_out === 0 && (
            <Button kind="framed" label={t("test.holdOutShare", share.value)} onClick={() => holdOut()} />
          )}
          <Split />
          <Toggle kind="framed" state={editingTest} label={t("test.clickIn")} hint={t("test.clickInHint")} />
          <label class="file">
            <input type="file" onChange={chooseFile} />
            {t("test.openFile")}
          </label>
          {points > 0 && (
            <Button
              kind="link"
              label={t(held_out > 0 ? "test.giveBack" : "test.remove")}
              onClick={() => editTest({ type: "clear_test" })}
            />
          )}
        </>
      )}
    </>
  );
}
