import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const katex = signal<typeof import("./katex") | undefined>(undefined);
let loading: Promise<typeof import("./katex")> | undefined;

export function loadKatex(): Promise<typeof import("./katex")> {
  loading ??= import("./katex").then((module) => {
    katex.value = module;
    return module;
  });
  return loading;
}

/** Typeset mathematics, with MathML for screen readers. */
export function Tex({ source }: { source: string }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  const typesetter = katex.value;
  useLayoutEffect(() => {
    if (typesetter && element.current) typesetter.render(source, element.current, { throwOnError: false });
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
