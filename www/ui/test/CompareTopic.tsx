import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { type Rival, settingText } from "../../../build/page/smolab";
import { lab } from "../../engine/lab";
import { calmRevision } from "../../engine/pace";
import { assessment, testRevision } from "../../engine/testing";
import { keepGrid, presentSetting, takeSetting, tuningRevision } from "../../engine/tuning";
import { language } from "../../state";
import { t } from "../../text";
import { Button, Table } from "../controls";
import { savePng, saveSvg } from "../dialogs/Export";
import { Figure, figurePlace, figureSize } from "../Figure";
import { Frame } from "../panels/Frame";
import { useTestMarks } from "./marks";
import { scoreText } from "./words";

function takeTile(event: MouseEvent & { currentTarget: HTMLCanvasElement }): void {
  const setting = lab.tileAt(figureSize(event.currentTarget), figurePlace(event.currentTarget, event));
  if (setting) takeSetting(setting);
}

function pin(isKept: boolean): void {
  lab.pin(isKept);
  testRevision.value++;
}

const row = (name: string, { setting, training, test, support }: Rival): (string | number)[] => [
  `${name}: ${settingText(setting, language.value)}`,
  scoreText(training),
  scoreText(test),
  support,
];

export function CompareTopic(): JSX.Element {
  useTestMarks();
  useLayoutEffect(keepGrid, []);
  const judged = assessment.value;
  const pinned = useMemo(() => lab.pinned(), [testRevision.value, judged]);
  const rows = [
    pinned && row(t("test.pinned"), pinned),
    judged && row(t("test.now"), { ...judged, setting: presentSetting() }),
  ];
  return (
    <Frame
      figure={<Figure view="grid" follow={() => calmRevision() + tuningRevision.value} onClick={takeTile} />}
      sentence={t(pinned ? "test.pinnedSentence" : "test.gridSentence")}
      controls={
        <>
          <Button kind="framed" label={t("test.pin")} disabled={!judged?.optimal} onClick={() => pin(true)} />
          {pinned && <Button kind="link" label={t("test.unpin")} onClick={() => pin(false)} />}
          <Button kind="link" label={t("test.saveGrid", "PNG")} onClick={() => savePng("grid")} />
          <Button kind="link" label={t("test.saveGrid", "SVG")} onClick={() => saveSvg("grid")} />
        </>
      }
      numbers={
        pinned && (
          <Table
            head={[t("test.fit"), t("test.trainingError"), t("test.testError"), t("supportVectors")]}
            rows={rows.filter((each) => !!each)}
          />
        )
      }
    />
  );
}
