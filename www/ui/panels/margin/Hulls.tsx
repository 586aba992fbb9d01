import type { JSX } from "preact";
import { lab } from "../../../engine/lab";
import { t } from "../../../text";
import { Facts } from "../../controls";
import { Frame } from "../Frame";
import { useMarks } from "../marks";
import { KernelButton, Linked, now, number } from "../study";

export function Hulls(): JSX.Element {
  useMarks(() => ({ hulls: true }));
  const [{ kernel, state }, distances] = [now(), lab.readHulls()];
  const isLinear = kernel.type === "linear";
  // With slack, the band reaches past the two means.
  const isReduced = state.status === "optimal" && distances && distances[0] < 0.99 * distances[1];
  const key = !isLinear ? "hulls.curved" : isReduced ? "hulls.reduced" : "hulls.linear";
  return (
    <Frame
      figure={<Linked view="hulls" />}
      sentence={t(state.status === "not_separable" ? "hulls.meet" : key)}
      controls={!isLinear && <KernelButton like={{ type: "linear" }} label={t("margin.useLinear")} />}
      numbers={
        <Facts
          facts={[
            ["‖c₊ − c₋‖", distances ? number(distances[0]) : "—"],
            ["2/‖w‖", distances ? number(distances[1]) : "—"],
          ]}
        />
      }
    />
  );
}
