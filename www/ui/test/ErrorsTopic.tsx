import type { JSX } from "preact";
import { type Assessment, errorText } from "../../../build/page/smolab";
import { calmRevision } from "../../engine/pace";
import { assessment, editingTest, testFacts } from "../../engine/testing";
import { midStep } from "../../state";
import { t } from "../../text";
import { className, taskType } from "../classes";
import { Table } from "../controls";
import { Figure } from "../Figure";
import { Frame } from "../panels/Frame";
import { useTestMarks } from "./marks";
import { Sources } from "./Sources";
import { shown, verdictText } from "./words";

function Numbers({ confusion, test, support, points, optimal }: Assessment): JSX.Element {
  const unjudged = testFacts.value.points - (test?.count ?? 0);
  return (
    <>
      {confusion.length > 0 && (
        <div class="confusion matrices" tabIndex={0}>
          <Table
            head={[
              t(test ? "test.testPoints" : "test.trainingPoints"),
              ...confusion.map(({ y }) => t("test.called", className(y))),
              t("test.recall"),
            ]}
            rows={confusion.map(({ y, predicted, recall }) => [
              t("test.truly", className(y)),
              ...predicted,
              recall == null ? "—" : errorText(recall, false),
            ])}
          />
        </div>
      )}
      {unjudged > 0 && <p class="muted">{t("test.unlabelled", unjudged)}</p>}
      {optimal && taskType.value === "classify" && <p>{t("test.bound", support, points, shown(support / points))}</p>}
    </>
  );
}

export function ErrorsTopic(): JSX.Element {
  useTestMarks();
  const judged = assessment.value;
  return (
    <Frame
      figure={<Figure view="errors" follow={calmRevision} />}
      sentence={editingTest.value ? t("test.clickInHint") : verdictText()}
      controls={<Sources />}
      numbers={judged && !midStep.value && <Numbers {...judged} />}
    />
  );
}
