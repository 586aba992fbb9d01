/** A lesson's text. It becomes text nodes and typeset formulas, and never markup. */

import type { JSX } from "preact";
import type { Lab } from "../../build/page/smolab";
import { lab } from "../engine/lab";
import { calmRevision } from "../engine/pace";
import { fractions } from "../state";
import { Tex } from "../ui/Tex";

/**
 * A formula between dollar signs, or bold words between double stars. As in Pandoc, the signs must hug the formula
 * and the last have no digit after it, so that "$5 and $10" are prices. Punctuation after a formula stays with it.
 */
const MARKED = /(\$(?=\S)[^$]*?[^\s$]\$(?!\d)[,.:;?)，。：；？、）]*|\*\*[^*]+\*\*)/;
const QUANTITY = /\[\[([\w ]+)\]\]/g;

/** Has the calling component drawn again whenever `scene` changes, as only the one on screen does. */
export function following(scene: Lab): Lab {
  if (scene === lab) calmRevision();
  return scene;
}

/** Puts the solver's number in place of each `[[name]]` that it knows. */
function filled(text: string, scene: Lab | undefined, notation: "text" | "tex" = "text"): string {
  return text.replace(
    QUANTITY,
    (slot, name: string) => scene?.quantity(name, fractions.value)?.[notation] ?? (scene ? "—" : slot),
  );
}

export function Words({ text, scene }: { text: string; scene?: Lab }): JSX.Element {
  if (scene) following(scene);
  const pieces = text.split(MARKED).map((piece, place) => {
    if (place % 2 === 0) return filled(piece, scene);
    if (piece.startsWith("*")) return <b key={place}>{filled(piece.slice(2, -2), scene)}</b>;
    const [, source = "", punctuation] = piece.split("$");
    return (
      <span key={place} class="formula">
        <Tex source={filled(source, scene, "tex").replaceAll("·", "{\\cdot}")} />
        {punctuation}
      </span>
    );
  });
  return <>{pieces}</>;
}

export function Caption({ text, scene, kind = "" }: { text: string; scene?: Lab; kind?: string }): JSX.Element {
  return (
    <p class={`caption ${kind}`}>
      <Words text={text} scene={scene} />
    </p>
  );
}
