import type { JSX } from "preact";
import type { Snapshot } from "../../../../build/page/smolab";
import { lab } from "../../../engine/lab";
import { type Key, t } from "../../../text";
import { Checkbox, Facts } from "../../controls";
import { Frame } from "../Frame";
import { Linked, logistic, now, number, tuple, useOverlay } from "../study";

function sentence(scene: Snapshot): Key {
  if (scene.points === 0) return "kernel.needsPoints";
  if (scene.task.type === "classify" && logistic.value) return "hinge.logistic";
  if (scene.state.status !== "optimal") return "hinge.running";
  if (scene.task.type !== "classify") return scene.task.type === "regress" ? "hinge.regression" : "hinge.oneClass";
  return Number.isFinite(scene.c) ? "hinge.solved" : "hinge.hard";
}

export function Hinge(): JSX.Element {
  useOverlay("hinge");
  const [scene, { slack, paid, wrong, roles }] = [now(), lab.readLosses()];
  const hasClasses = scene.task.type === "classify";
  const rival = hasClasses && logistic.value ? lab.readLogistic() : undefined;
  return (
    <Frame
      figure={<Linked view="loss" />}
      sentence={<span class="steady">{t(sentence(scene))}</span>}
      controls={hasClasses && <Checkbox state={logistic} label={t("hinge.showLogistic")} />}
      numbers={
        <Facts
          facts={[
            [t("hinge.sum"), number(slack), "hinge"],
            ["CΣξ", paid === undefined || scene.task.type === "one_class" ? undefined : number(paid)],
            [t("hinge.wrong"), hasClasses ? wrong : undefined],
            [t("hinge.roles"), rival ? undefined : roles.join(" · ")],
            [t("hinge.logisticW"), rival && tuple(rival.w), "logistic"],
          ]}
        />
      }
    />
  );
}
