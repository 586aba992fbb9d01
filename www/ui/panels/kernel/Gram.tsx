import type { JSX } from "preact";
import type { GramReading } from "../../../../build/page/smolab";
import { lab } from "../../../engine/lab";
import { playing } from "../../../engine/transport";
import { type Key, t } from "../../../text";
import { Facts } from "../../controls";
import { Frame } from "../Frame";
import { follow, KernelButton, Linked, now, number, useOverlay } from "../study";

function Numbers({ rows, of, eigenvalue, pair, eta, sigmoid }: GramReading): JSX.Element {
  return (
    <Facts
      facts={[
        [t("gram.eigenvalue"), number(eigenvalue), "eigenvalue"],
        [
          pair && !sigmoid ? t("gram.eta", pair[0] + 1, pair[1] + 1) : "η",
          eta === undefined ? undefined : number(eta),
          "eta",
        ],
        ["γ, r", sigmoid?.map(number).join(", ")],
        [t("gram.sample"), rows < of ? `${rows} / ${of}` : undefined],
      ]}
    />
  );
}

/** By the mean entry off the diagonal. The bounds are where the heat map looks flat, and looks empty. */
function look({ flatness, rows }: GramReading): Key {
  return flatness > 0.8 ? "gram.flat" : flatness * rows < 0.3 ? "gram.diagonal" : "gram.blocks";
}

export function Gram(): JSX.Element {
  const [{ kernel, following }, reading] = [now(), lab.readGram(false)];
  const [isRbf, isStepping] = [kernel.type === "rbf", !following || playing.value];
  const key = reading.rows < 2 ? "kernel.needsPoints" : isRbf ? look(reading) : "gram.plain";
  return (
    <Frame
      figure={<Linked view="gram" />}
      sentence={<span class="steady">{t(key)}</span>}
      controls={!isRbf && <KernelButton like={{ type: "rbf", gamma: 1 }} label={t("kernel.useRbf")} />}
      numbers={<Numbers {...reading} eta={isStepping ? reading.eta : undefined} />}
    />
  );
}

export function Sigmoid(): JSX.Element {
  useOverlay("sigmoid");
  follow();
  const reading = lab.readGram(true);
  const { pair, eigenvalue } = reading;
  const words = pair
    ? t("sigmoid.pair", pair[0] + 1, pair[1] + 1)
    : t(eigenvalue < 0 ? "sigmoid.noPair" : "kernel.needsPoints");
  return <Frame figure={<Linked view="sigmoid" />} sentence={words} numbers={<Numbers {...reading} />} />;
}
