import type { JSX } from "preact";
import { lab } from "../../../engine/lab";
import { language } from "../../../state";
import { t } from "../../../text";
import { Checkbox, Facts, Table } from "../../controls";
import { ProbeFields, probeKept, useProbe } from "../../plot/Probe";
import { Frame } from "../Frame";
import { Linked, now, number } from "../study";

export function Votes(): JSX.Element {
  const [scene, at] = [now(), useProbe()];
  const { votes, count, b, f, verdict } = lab.readVotes(at, language.value);
  const key = count === 0 ? "votes.none" : scene.task.type === "regress" ? "votes.regression" : "votes.classes";
  return (
    <Frame
      figure={<Linked view="votes" />}
      sentence={t(key)}
      controls={
        <>
          <ProbeFields />
          <Checkbox state={probeKept} label={t("votes.keep")} />
        </>
      }
      numbers={
        <Facts
          facts={[
            [t("votes.sum", count), number(f - b)],
            ["b", number(b)],
            ["f(x)", number(f)],
            [t("votes.verdict"), verdict || undefined],
          ]}
        />
      }
      working={() => (
        <>
          <Table
            head={[t("votes.point"), "yα", "K", t("votes.vote")]}
            rows={votes.map(({ name, values }) => [name, ...values.map(number)])}
          />
          {count > votes.length && <p class="muted">{t("votes.more", votes.length)}</p>}
        </>
      )}
    />
  );
}
