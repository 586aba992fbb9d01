import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const katex = signal<typeof import("./katex") | undefined>(undefined);
let loading: Promise<typeof import("./katex")> | undefined;

/**
 * A lesson's formulas come from its link. Untrusted, KaTeX makes no links, images or attributes; sizes are capped so
 * that no rule covers the page; and Chinese words in a formula are no cause for a warning.
 */
const OPTIONS = { throwOnError: false, trust: false, maxSize: 10, strict: false };

export function loadKatex(): Promise<typeof import("./katex")> {
  loading ??= import("./katex").then((module) => {
    katex.value = module;
    return module;
  });
  return loading;
}

/** Gets the typesetter and its main fonts ready at the reader's first touch, so that the first formula need not wait. */
export function prepareKatex(): void {
  const prepare = async (): Promise<void> => {
    (await loadKatex()).renderToString("\\tfrac12 \\sum_i \\alpha_i", OPTIONS);
    await Promise.all(["1em KaTeX_Main", "italic 1em KaTeX_Math"].map((font) => document.fonts.load(font)));
  };
  const touched = new AbortController();
  const once = (): void => {
    touched.abort();
    // A formula that needs it tries again.
    prepare().catch(() => {
      loading = undefined;
    });
  };
  for (const type of ["pointermove", "pointerdown", "keydown"])
    addEventListener(type, once, { signal: touched.signal });
}

/** Typeset mathematics, with MathML for screen readers. */
export function Tex({ source }: { source: string }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  const typesetter = katex.value;
  useLayoutEffect(() => {
    if (typesetter && element.current) typesetter.render(source, element.current, OPTIONS);
    else void loadKatex();
  }, [source, typesetter]);
  return <span ref={element} />;
}

/** An equation that may break between its pieces. */
export function Equation({ pieces }: { pieces: string[] }): JSX.Element {
  return (
    <span class="equation">
      {pieces.map((piece, place) => (
        <Tex key={place} source={piece} />
      ))}
    </span>
  );
}

/** A paragraph with LaTeX between dollar signs. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <p>{text.split("$").map((part, place) => (place % 2 ? <Tex key={place} source={part} /> : part))}</p>;
}
