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
  return (
    <Frame
      figure={<Linked view="hulls" />}
      sentence={t(state.status === "not_separable" ? "hulls.meet" : isLinear ? "hulls.linear" : "hulls.curved")}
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
